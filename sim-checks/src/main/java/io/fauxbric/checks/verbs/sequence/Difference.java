package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Verdict;
import java.util.List;

/**
 * The shortest sequence found on whose last operation the devices differ.
 *
 * @param sequence the index of the sequence that it was shrunk from
 * @param facts what the model did, and what the device did
 */
public record Difference(int sequence, Setup setup, List<String> operations, Verdict.Differs facts) {}
