package io.fauxbric.checks.verbs.suite;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.bench.Verdict;
import io.fauxbric.verbs.QpType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One rule, on one type of queue pair. */
public final class Case {
    /** What came of a case: skipped for a reason, or else the departures met and the difference that ended it. */
    public record Result(Optional<String> skipped, List<Departure> departures, Optional<Verdict.Differs> difference) {}

    private final QpType type;
    private final String title;
    private final String source;
    private final Consumer<Scene> body;

    Case(QpType type, String title, String source, Consumer<Scene> body) {
        this.type = type;
        this.title = title;
        this.source = source;
        this.body = body;
    }

    public static List<Case> all() {
        Cases cases = new Cases();
        ResourceCases.addTo(cases);
        StateCases.addTo(cases);
        TransferCases.addTo(cases);
        ProtectionCases.addTo(cases);
        RetryCases.addTo(cases);
        DatagramCases.addTo(cases);
        QueueCases.addTo(cases);
        WindowCases.addTo(cases);
        return cases.list();
    }

    public String name() {
        return type + ": " + title;
    }

    /**
     * Where the expectation comes from. "IBA" clauses are as comments in Linux and rdma-core quote the specification; a
     * "unit test" is one of google/rdma-unit-test, which is run on ConnectX.
     */
    public String source() {
        return source;
    }

    public Result run(Target target, Judge judge) {
        try (Bench bench = new Bench(target)) {
            return new Scene(bench, type, name(), judge).play(body);
        }
    }

    @Override
    public String toString() {
        return name();
    }
}
