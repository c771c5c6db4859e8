package io.fauxbric.checks.verbs;

import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.bench.Verdict;
import io.fauxbric.checks.verbs.sequence.Difference;
import io.fauxbric.checks.verbs.sequence.Sequences;
import io.fauxbric.checks.verbs.sequence.Tally;
import io.fauxbric.checks.verbs.suite.Case;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a comparison. */
final class Report {
    private final PrintStream out;
    private final Set<Departure> met = new LinkedHashSet<>();

    Report(PrintStream out) {
        this.out = out;
    }

    void device(Target device) {
        out.printf(
                "Comparing the model with port %d of %s (%s, MTU %d, GID %d).%n",
                device.port(),
                device.context().name(),
                device.isRoce() ? "RoCE" : "InfiniBand",
                device.info().activeMtu(),
                device.gidIndex());
    }

    void suite(String device, Map<Case, Case.Result> results) {
        Map<String, Integer> counts = new HashMap<>();
        results.values().forEach(result -> counts.merge(standing(result), 1, Integer::sum));
        out.printf(
                "%nSuite on %s: %d cases; %s.%n",
                device,
                results.size(),
                Stream.of("pass", "explained", "skipped", "FAIL")
                        .map(standing -> counts.getOrDefault(standing, 0) + " " + standing.toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", ")));
        results.forEach((each, result) -> {
            met.addAll(result.departures());
            if (!standing(result).equals("pass")) {
                String why = result.difference().isPresent()
                        ? each.source()
                        : result.skipped()
                                .orElse(result.departures().stream()
                                        .map(Departure::name)
                                        .collect(Collectors.joining(", ")));
                out.printf("  %-9s  %s (%s)%n", standing(result), each.name(), why);
                result.difference().ifPresent(differs -> facts("expected", differs));
            }
        });
    }

    void sequences(Plan plan, Sequences sequences, List<Difference> differences) {
        Tally tally = sequences.tally();
        out.printf(
                "%nSequences of %d operations, seed %d: %d run.%n", Sequences.LENGTH, plan.seed(), tally.sequences());
        count(tally.steps(), "operations compared");
        count(tally.whole(), "sequences compared to their end");
        count(tally.sequences() - tally.whole() - sequences.differing(), "cut short by a known departure");
        count(tally.waitedOut(), "waited out a timer");
        count(tally.unrepeated(), "differed, but not three times running");
        count(sequences.differing(), "differ with no explanation");
        out.printf("%nOperations:%n");
        tally.operations.forEach((name, times) -> count(times, name));
        out.printf("%nOutcomes:%n");
        tally.outcomes.forEach((name, times) -> count(times, name));
        if (!tally.explained.isEmpty()) {
            out.printf("%nOperations explained by a known departure, and sequences that it cut short:%n");
            tally.explained.forEach((departure, times) ->
                    out.printf("  %8d  %6d  %s%n", times, tally.cutShort.get(departure), departure.name()));
            met.addAll(tally.explained.keySet());
        }
        differences.forEach(difference -> difference(plan, difference));
    }

    void conclusion(boolean agree) {
        if (!met.isEmpty()) {
            out.printf("%nKnown departures:%n");
            met.forEach(departure ->
                    out.printf("  %s: %s [%s]%n", departure.name(), departure.reason(), departure.source()));
        }
        out.printf("%n%s%n", agree ? "No unexplained difference." : "There are unexplained differences.");
    }

    private void difference(Plan plan, Difference difference) {
        out.printf(
                "%nDIFFERENCE on %s (again: --no-suite --seed %d --first %d --sequences 1)%n",
                difference.setup(), plan.seed(), difference.sequence());
        for (int id = 0; id < difference.operations().size(); id++) {
            out.printf("    #%d %s%n", id, difference.operations().get(id));
        }
        facts("model", difference.facts());
    }

    private void facts(String expecter, Verdict.Differs differs) {
        out.printf(
                "    %-9s %s%n    %-9s %s%n",
                expecter + ":", list(differs.expected()), "device:", list(differs.found()));
    }

    private void count(int number, String what) {
        out.printf("  %8d  %s%n", number, what);
    }

    private static String list(List<String> facts) {
        return facts.isEmpty() ? "nothing" : String.join("; ", facts);
    }

    private static String standing(Case.Result result) {
        if (result.difference().isPresent()) {
            return "FAIL";
        }
        if (result.skipped().isPresent()) {
            return "skipped";
        }
        return result.departures().isEmpty() ? "pass" : "explained";
    }
}
