package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Evidence;
import io.fauxbric.checks.getinfo.laws.Key;

/**
 * A broken law.
 *
 * @param query the smallest call found that shows it
 * @param times how often it was seen
 * @param repeats false if that call did not show it again in a new process
 */
public record Finding(Key key, Query query, Evidence evidence, long times, boolean repeats) {}
