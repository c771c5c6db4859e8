package io.fauxbric.checks.gni;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What the uGNI suite found. The components are the fields of {@code check gni --json}.
 *
 * @param throughBridge whether Fauxbric's own library stood in for one of this machine's
 */
public record GniResult(boolean passed, boolean throughBridge, List<Target> targets) {
    public record Target(String name, int cases, List<Failure> failures) implements Serializable {}

    public record Failure(String name, String basis, String reason) implements Serializable {}

    GniResult(boolean throughBridge, List<Target> targets) {
        this(targets.stream().allMatch(target -> target.failures.isEmpty()), throughBridge, targets);
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Target target : targets) {
            lines.add(target.name + ": " + (target.cases - target.failures.size()) + " of " + target.cases
                    + " cases pass");
            target.failures.forEach(
                    each -> lines.add("  FAILED " + each.name + " (" + each.basis + "): " + each.reason));
        }
        if (throughBridge) {
            lines.add("This machine has no libugni, so the library is Fauxbric's own, through the bridge.");
        }
        return lines;
    }
}
