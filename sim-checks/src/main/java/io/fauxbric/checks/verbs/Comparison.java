package io.fauxbric.checks.verbs;

import io.fauxbric.checks.Progress;
import io.fauxbric.checks.verbs.VerbsResult.CaseResult;
import io.fauxbric.checks.verbs.VerbsResult.Standing;
import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.bench.Verdict;
import io.fauxbric.checks.verbs.sequence.Sequences;
import io.fauxbric.checks.verbs.sequence.Tally;
import io.fauxbric.checks.verbs.suite.Case;
import io.fauxbric.core.base.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs the suite and the sequences on the model and on one device. */
final class Comparison {
    /** Shrinking is slow, and more than these would not be read. */
    private static final int MOST_DIFFERENCES = 10;

    private final Target device;
    private final Target model;
    private final Judge judge;
    private final Plan plan;
    private final Set<Departure> met = new LinkedHashSet<>();

    Comparison(Target device, List<Departure> departures, Plan plan) {
        this.device = device;
        this.plan = plan;
        model = Twin.of(device);
        judge = new Judge(departures);
    }

    VerbsResult run(boolean throughBridge) {
        List<VerbsResult.Suite> suites = plan.cases().map(this::suites).orElse(List.of());
        VerbsResult.Sequenced sequences = plan.sequences() == 0 ? null : sequences();
        boolean suitesPass = suites.stream()
                .flatMap(suite -> suite.cases().stream())
                .noneMatch(each -> each.standing() == Standing.FAIL);
        return new VerbsResult(
                suitesPass && (sequences == null || sequences.differences().isEmpty()),
                new VerbsResult.Device(
                        device.context().name(),
                        device.port(),
                        device.isRoce() ? "RoCE" : "InfiniBand",
                        device.info().activeMtu(),
                        device.gidIndex(),
                        throughBridge),
                suites,
                sequences,
                met.stream()
                        .map(each -> new VerbsResult.Known(each.name(), each.reason(), each.source()))
                        .toList());
    }

    private List<VerbsResult.Suite> suites(String filter) {
        List<Case> cases = Case.all().stream()
                .filter(each -> each.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT)))
                .toList();
        if (cases.isEmpty()) {
            throw Names.unknown(
                    "case", filter, Case.all().stream().map(Case::name).toList());
        }
        return List.of(suite(cases, model, new Judge(List.of())), suite(cases, device, judge));
    }

    private VerbsResult.Suite suite(List<Case> cases, Target target, Judge itsJudge) {
        List<CaseResult> results = new ArrayList<>();
        try (Progress progress = new Progress("cases", cases.size())) {
            for (Case each : cases) {
                Case.Result result = each.run(target, itsJudge);
                for (int repeat = 1;
                        repeat < Sequences.REPEATS && result.difference().isPresent();
                        repeat++) {
                    result = each.run(target, itsJudge);
                }
                met.addAll(result.departures());
                results.add(summary(each, result));
                progress.step();
            }
        }
        return new VerbsResult.Suite(target.context().name(), results);
    }

    private static CaseResult summary(Case run, Case.Result result) {
        if (result.difference().isPresent()) {
            return new CaseResult(
                    run.name(),
                    Standing.FAIL,
                    run.source(),
                    facts(result.difference().get()));
        } else if (result.skipped().isPresent()) {
            return new CaseResult(run.name(), Standing.SKIPPED, result.skipped().get(), null);
        }
        String departures = result.departures().stream().map(Departure::name).collect(Collectors.joining(", "));
        return new CaseResult(run.name(), departures.isEmpty() ? Standing.PASS : Standing.EXPLAINED, departures, null);
    }

    private VerbsResult.Sequenced sequences() {
        Sequences sequences = new Sequences(model, device, judge, plan.seed());
        List<VerbsResult.Differing> differences = new ArrayList<>();
        try (Progress progress = new Progress("sequences", plan.sequences())) {
            for (int i = 0; i < plan.sequences() && differences.size() < MOST_DIFFERENCES; i++) {
                sequences
                        .compare(plan.first() + i)
                        .ifPresent(found -> differences.add(new VerbsResult.Differing(
                                found.sequence(),
                                found.setup().toString(),
                                List.copyOf(found.operations()),
                                facts(found.facts()))));
                progress.step();
            }
        }
        Tally tally = sequences.tally();
        met.addAll(tally.explained.keySet());
        List<VerbsResult.Explained> explained = tally.explained.entrySet().stream()
                .map(each -> new VerbsResult.Explained(
                        each.getKey().name(), each.getValue(), tally.cutShort.getOrDefault(each.getKey(), 0)))
                .toList();
        return new VerbsResult.Sequenced(
                plan.seed(),
                tally.sequences(),
                tally.steps(),
                tally.whole(),
                tally.waitedOut(),
                tally.unrepeated(),
                sequences.differing(),
                tally.operations,
                tally.outcomes,
                explained,
                differences);
    }

    private static VerbsResult.Facts facts(Verdict.Differs differs) {
        return new VerbsResult.Facts(List.copyOf(differs.expected()), List.copyOf(differs.found()));
    }
}
