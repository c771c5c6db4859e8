package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * One pass of a sequence over both devices.
 *
 * @param operations those that were applied: one more than the steps if the last one differed
 */
record Run(Setup setup, List<Operation> operations, List<Step> steps, Optional<Verdict.Differs> difference) {
    /** An operation on which the devices agreed, and the model's facts. */
    record Step(Operation operation, List<String> facts, Verdict.Accepted verdict) {}

    boolean differsAs(Run other) {
        return difference.isPresent()
                && difference.map(Verdict.Differs::signature).equals(other.difference.map(Verdict.Differs::signature));
    }
}
