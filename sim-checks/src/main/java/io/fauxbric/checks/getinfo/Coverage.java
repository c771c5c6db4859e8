package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.laws.Law;
import java.util.Map;

/**
 * How much a run has tested.
 *
 * @param tried the hint sets that were answered
 * @param matched those of them that gave a result
 * @param calls the calls for those, and for the laws that relate two calls; not those for shrinking
 * @param deadly the calls that crashed or hung, or were left out because one like them had
 * @param cutShort whether the run ended early, after too many deaths
 * @param exercised for each law, the hint sets that it applied to
 */
public record Coverage(long tried, long matched, long calls, long deadly, boolean cutShort, Map<Law, Long> exercised) {
    public Coverage {
        exercised = Map.copyOf(exercised);
    }

    public long timesExercised(Law law) {
        return exercised.getOrDefault(law, 0L);
    }
}
