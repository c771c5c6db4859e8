package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.hints.Generator;
import io.fauxbric.checks.getinfo.hints.Shrinker;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.CallLaws;
import io.fauxbric.checks.getinfo.laws.Evidence;
import io.fauxbric.checks.getinfo.laws.Key;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.laws.Relation;
import io.fauxbric.checks.getinfo.laws.Relation.Call;
import io.fauxbric.checks.getinfo.laws.Sighting;
import io.fauxbric.checks.getinfo.laws.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One run of a check: makes the calls, has them judged, and shrinks the first violation of each key. */
final class Session {
    static final int BATCH = 128;

    private static final int THREADS = 4;
    private static final int ROUNDS = 4;

    /** A call, and for a law about two calls, how the second is made. */
    private record Trial(Query query, Optional<Relation> relation) {}

    private record Pair(int first, Relation relation, Query second) {}

    private record Witness(Trial trial, Evidence evidence) {}

    private final GetInfo subject;
    private final Caller caller;
    private final Map<Key, Witness> witnesses = new TreeMap<>();
    private final Map<Key, Long> counts = new HashMap<>();
    private final Map<Law, Long> exercised = new EnumMap<>(Law.class);
    private final List<Query> forThreads = new ArrayList<>();
    private long tried;
    private long matched;

    Session(GetInfo subject) {
        this.subject = subject;
        caller = new Caller(subject, this::recordAsItIs);
    }

    /** The entries that the subject has to offer. */
    List<Info> survey() {
        return caller.callAll(Generator.survey(subject.version())).stream()
                .flatMap(answer -> answer.entries().stream())
                .distinct()
                .toList();
    }

    boolean canGoOn() {
        return !caller.hasGivenUp();
    }

    void tryAll(List<Query> queries, int turn) {
        List<Answer> answers = caller.callAll(queries);
        List<Set<Law>> laws = new ArrayList<>();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
            laws.add(EnumSet.noneOf(Law.class));
            if (answers.get(i) instanceof Answer.Returned answer) {
                Call call = new Call(queries.get(i), answer);
                Verdict verdict = new Verdict(subject);
                CallLaws.judge(call.query(), answer, subject.version(), verdict);
                record(new Trial(call.query(), Optional.empty()), verdict, laws.get(i));
                count(call);
                for (Relation relation : Relation.after(call, (turn + i) & Integer.MAX_VALUE)) {
                    int first = i;
                    relation.next(call).ifPresent(second -> pairs.add(new Pair(first, relation, second)));
                }
            }
        }
        Map<Query, Answer> seconds =
                caller.callEachOnce(pairs.stream().map(Pair::second).toList());
        for (Pair pair : pairs) {
            if (seconds.get(pair.second) instanceof Answer.Returned answer) {
                Call first = new Call(queries.get(pair.first), answers.get(pair.first));
                Verdict verdict = new Verdict(subject);
                pair.relation.judge(first, new Call(pair.second, answer), subject, verdict);
                record(new Trial(first.query(), Optional.of(pair.relation)), verdict, laws.get(pair.first));
            }
        }
        laws.forEach(each -> each.forEach(law -> exercised.merge(law, 1L, Long::sum)));
    }

    void tryThreads() {
        for (Query query : forThreads) {
            Verdict verdict = new Verdict(subject);
            CallLaws.judgeThreads(query, subject.call(query), subject.callAtOnce(query, THREADS, ROUNDS), verdict);
            recordAsItIs(query, verdict);
        }
    }

    /** The violations, each tried once more in a subject that has forgotten the run. */
    List<Finding> confirmedFindings() {
        subject.restart();
        List<Finding> findings = new ArrayList<>();
        witnesses.forEach((key, witness) -> {
            boolean ofOneCall = witness.evidence.sightings().stream()
                    .noneMatch(seen -> seen.kind() == Sighting.Kind.DEATH || seen.kind() == Sighting.Kind.RACE);
            boolean repeats = !ofOneCall || examine(witness.trial, key).isPresent();
            findings.add(
                    new Finding(key, witness.trial.query, witness.evidence, counts.getOrDefault(key, 1L), repeats));
        });
        return findings;
    }

    Coverage coverage() {
        return new Coverage(tried, matched, caller.calls(), caller.deadly(), caller.hasGivenUp(), exercised);
    }

    private void count(Call call) {
        tried++;
        if (!call.answer().entries().isEmpty()) {
            // A few, spread over the run.
            if (Long.bitCount(++matched) == 1 && Long.numberOfTrailingZeros(matched) % 3 == 0) {
                forThreads.add(call.query());
            }
        }
    }

    private void record(Trial trial, Verdict verdict, Set<Law> laws) {
        laws.addAll(verdict.exercised());
        verdict.violations().forEach((key, evidence) -> {
            counts.merge(key, 1L, Long::sum);
            if (!witnesses.containsKey(key)) {
                witnesses.put(key, shrink(new Witness(trial, evidence.get()), key));
            }
        });
    }

    private void recordAsItIs(Query query, Verdict verdict) {
        verdict.exercised().forEach(law -> exercised.merge(law, 1L, Long::sum));
        verdict.violations().forEach((key, evidence) -> {
            counts.merge(key, 1L, Long::sum);
            witnesses.computeIfAbsent(key, _ -> new Witness(new Trial(query, Optional.empty()), evidence.get()));
        });
    }

    private Witness shrink(Witness first, Key key) {
        Optional<Relation> relation = first.trial.relation;
        Query smallest = new Shrinker(
                        first.trial.query,
                        subject.version(),
                        query -> examine(new Trial(query, relation), key).isPresent())
                .smallest();
        Trial trial = new Trial(smallest, relation);
        return examine(trial, key)
                .map(evidence -> new Witness(trial, evidence.get()))
                .orElse(first);
    }

    /** The trial's evidence for this key, if it gives any. */
    private Optional<Supplier<Evidence>> examine(Trial trial, Key key) {
        Verdict verdict = new Verdict(subject);
        if (caller.callUnlessDeadly(trial.query) instanceof Answer.Returned answer) {
            Call first = new Call(trial.query, answer);
            trial.relation.ifPresentOrElse(
                    relation -> relation.next(first).ifPresent(next -> {
                        if (caller.callUnlessDeadly(next) instanceof Answer.Returned second) {
                            relation.judge(first, new Call(next, second), subject, verdict);
                        }
                    }),
                    () -> CallLaws.judge(trial.query, answer, subject.version(), verdict));
        }
        return Optional.ofNullable(verdict.violations().get(key));
    }
}
