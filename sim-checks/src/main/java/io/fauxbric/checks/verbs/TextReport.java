package io.fauxbric.checks.verbs;

import io.fauxbric.checks.verbs.VerbsResult.CaseResult;
import io.fauxbric.checks.verbs.VerbsResult.Standing;
import io.fauxbric.checks.verbs.sequence.Sequences;
import io.fauxbric.core.base.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A comparison for people. */
final class TextReport {
    private final List<String> lines = new ArrayList<>();

    TextReport(VerbsResult result) {
        VerbsResult.Device device = result.device();
        if (device.throughBridge()) {
            lines.add("This machine has no RDMA device, so the other side is the model again, through the bridge.");
        }
        lines.add("Comparing the model with port %d of %s (%s, MTU %d, GID %d)."
                .formatted(device.port(), device.name(), device.transport(), device.mtu(), device.gidIndex()));
        result.suites().forEach(this::suite);
        Optional.ofNullable(result.sequences()).ifPresent(this::sequences);
        if (!result.departures().isEmpty()) {
            paragraph("Known departures:");
            result.departures()
                    .forEach(each -> lines.add("  %s: %s [%s]".formatted(each.name(), each.reason(), each.source())));
        }
        paragraph(result.passed() ? "No unexplained difference." : "There are unexplained differences.");
    }

    List<String> lines() {
        return lines;
    }

    private void suite(VerbsResult.Suite suite) {
        paragraph("Suite on %s: %d cases; %s."
                .formatted(
                        suite.device(),
                        suite.cases().size(),
                        Arrays.stream(Standing.values())
                                .map(standing ->
                                        suite.cases().stream()
                                                        .filter(each -> each.standing() == standing)
                                                        .count() + " " + Names.of(standing))
                                .collect(Collectors.joining(", "))));
        for (CaseResult each : suite.cases()) {
            if (each.standing() != Standing.PASS) {
                lines.add("  %-9s  %s (%s)"
                        .formatted(
                                each.standing() == Standing.FAIL ? "FAIL" : Names.of(each.standing()),
                                each.name(),
                                each.why()));
                Optional.ofNullable(each.facts()).ifPresent(facts -> facts("expected", facts));
            }
        }
    }

    private void sequences(VerbsResult.Sequenced all) {
        paragraph("Sequences of %d operations, seed %d: %d run.".formatted(Sequences.LENGTH, all.seed(), all.run()));
        count("operations compared", all.compared());
        count("sequences compared to their end", all.whole());
        count("cut short by a known departure", all.run() - all.whole() - all.differing());
        count("waited out a timer", all.waitedOut());
        count("differed, but not three times running", all.unrepeated());
        count("differ with no explanation", all.differing());
        paragraph("Operations:");
        all.operations().forEach(this::count);
        paragraph("Outcomes:");
        all.outcomes().forEach(this::count);
        if (!all.explained().isEmpty()) {
            paragraph("Operations explained by a known departure, and sequences that it cut short:");
            all.explained()
                    .forEach(each -> lines.add(
                            "  %8d  %6d  %s".formatted(each.operations(), each.cutShort(), each.departure())));
        }
        for (VerbsResult.Differing difference : all.differences()) {
            paragraph("DIFFERENCE on %s (again: --no-suite --seed %d --first %d --sequences 1)"
                    .formatted(difference.setup(), all.seed(), difference.sequence()));
            for (int id = 0; id < difference.operations().size(); id++) {
                lines.add("    #" + id + " " + difference.operations().get(id));
            }
            facts("model", difference.facts());
        }
    }

    private void facts(String expecter, VerbsResult.Facts facts) {
        list(expecter, facts.expected());
        list("device", facts.found());
    }

    private void list(String whose, List<String> facts) {
        lines.add("    %-9s %s".formatted(whose + ":", facts.isEmpty() ? "nothing" : String.join("; ", facts)));
    }

    private void count(String what, int number) {
        lines.add("  %8d  %s".formatted(number, what));
    }

    private void paragraph(String first) {
        lines.addAll(List.of("", first));
    }
}
