package io.fauxbric.checks.verbs;

import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.sequence.Difference;
import io.fauxbric.checks.verbs.sequence.Sequences;
import io.fauxbric.checks.verbs.suite.Case;
import io.fauxbric.core.base.Names;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Runs the suite and the sequences on the model and on one device. */
final class Comparison {
    /** Shrinking is slow, and more than these would not be read. */
    private static final int MOST_DIFFERENCES = 10;

    private final Target device;
    private final Target model;
    private final Judge judge;
    private final Plan plan;
    private final Report report;

    Comparison(Target device, List<Departure> departures, Plan plan, PrintStream out) {
        this.device = device;
        this.plan = plan;
        model = Twin.of(device);
        judge = new Judge(departures);
        report = new Report(out);
    }

    /** Whether every difference was explained. */
    boolean run() {
        report.device(device);
        boolean suitePasses = plan.cases().map(this::suite).orElse(true);
        boolean sequencesAgree = plan.sequences() == 0 || sequences();
        report.conclusion(suitePasses && sequencesAgree);
        return suitePasses && sequencesAgree;
    }

    private boolean suite(String filter) {
        List<Case> cases = Case.all().stream()
                .filter(each -> each.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT)))
                .toList();
        if (cases.isEmpty()) {
            throw Names.unknown(
                    "case", filter, Case.all().stream().map(Case::name).toList());
        }
        boolean modelPasses = suite(cases, model, new Judge(List.of()));
        return suite(cases, device, judge) && modelPasses;
    }

    private boolean suite(List<Case> cases, Target target, Judge itsJudge) {
        Map<Case, Case.Result> results = new LinkedHashMap<>();
        try (ProgressBar bar = bar("cases", cases.size())) {
            for (Case each : cases) {
                Case.Result result = each.run(target, itsJudge);
                for (int repeat = 1;
                        repeat < Sequences.REPEATS && result.difference().isPresent();
                        repeat++) {
                    result = each.run(target, itsJudge);
                }
                results.put(each, result);
                bar.step();
            }
        }
        report.suite(target.context().name(), results);
        return results.values().stream().allMatch(result -> result.difference().isEmpty());
    }

    private boolean sequences() {
        Sequences sequences = new Sequences(model, device, judge, plan.seed());
        List<Difference> differences = new ArrayList<>();
        try (ProgressBar bar = bar("sequences", plan.sequences())) {
            for (int i = 0; i < plan.sequences() && differences.size() < MOST_DIFFERENCES; i++) {
                sequences.compare(plan.first() + i).ifPresent(differences::add);
                bar.step();
            }
        }
        report.sequences(plan, sequences, differences);
        return differences.isEmpty();
    }

    private ProgressBar bar(String task, int steps) {
        ProgressBarBuilder bar = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .clearDisplayOnFinish();
        return (plan.progress() ? bar : bar.setConsumer(new DelegatingProgressBarConsumer(_ -> {}, 80))).build();
    }
}
