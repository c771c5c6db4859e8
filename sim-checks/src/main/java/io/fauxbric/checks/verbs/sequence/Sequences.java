package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.bench.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares a device with the model, sequence by sequence. */
public final class Sequences {
    public static final int LENGTH = 50;
    /** Real devices race, so a difference counts only if it shows this many times running. */
    public static final int REPEATS = 3;

    /** In virtual time, and longer than any timer that a sequence sets. */
    private static final Duration UNTIL_QUIET = Duration.ofSeconds(60);

    private static final Duration PATIENCE = Duration.ofMillis(100);
    /** Adapters may stretch a short timer to about half a second a try. */
    private static final Duration TIMER_PATIENCE = Duration.ofSeconds(3);

    private final Target model;
    private final Target device;
    private final Judge judge;
    private final long seed;
    private final Tally tally = new Tally();
    private final Map<String, Difference> differences = new LinkedHashMap<>();
    private int differing;

    /** {@code model} must run on virtual time. */
    public Sequences(Target model, Target device, Judge judge, long seed) {
        this.model = model;
        this.device = device;
        this.judge = judge;
        this.seed = seed;
    }

    public Tally tally() {
        return tally;
    }

    /** How many sequences showed an unexplained difference. */
    public int differing() {
        return differing;
    }

    /** Compares the seed's sequence of this index, and gives its difference if that is of a new kind. */
    public Optional<Difference> compare(int index) {
        Run first = drawn(index);
        Run run = first;
        for (int repeat = 1; repeat < REPEATS && run.difference().isPresent(); repeat++) {
            run = drawn(index);
        }
        tally.add(run, first.difference().isPresent() && run.difference().isEmpty());
        if (run.difference().isEmpty()) {
            return Optional.empty();
        }
        differing++;
        String signature = run.setup().type() + run.difference().get().signature();
        if (differences.containsKey(signature)) {
            return Optional.empty();
        }
        Run shortest = shrink(run);
        Difference difference = new Difference(
                index,
                shortest.setup(),
                shortest.operations().stream().map(Operation::toString).toList(),
                shortest.difference().orElseThrow());
        differences.put(signature, difference);
        return Optional.of(difference);
    }

    private Run drawn(int index) {
        Generator generator = new Generator(seed, index, device.device());
        return run(generator.setup, LENGTH, generator::next);
    }

    /** Drops ever smaller stretches of operations, until no single one can go. */
    private Run shrink(Run failing) {
        Run shortest = failing;
        for (int stretch = Math.max(1, failing.operations().size() / 2); stretch > 0; ) {
            int before = shortest.operations().size();
            for (int start = 0; start + stretch <= shortest.operations().size(); ) {
                List<Operation> fewer = new ArrayList<>(shortest.operations());
                fewer.subList(start, start + stretch).clear();
                Optional<Run> still = repeatedly(fewer, failing);
                shortest = still.orElse(shortest);
                start += still.isPresent() ? 0 : stretch;
            }
            stretch = stretch == 1 && shortest.operations().size() < before ? 1 : stretch / 2;
        }
        return shortest;
    }

    private Optional<Run> repeatedly(List<Operation> operations, Run like) {
        Run run = like;
        for (int repeat = 0; repeat < REPEATS && run.differsAs(like); repeat++) {
            Iterator<Operation> next = operations.iterator();
            run = run(like.setup(), operations.size(), _ -> next.next());
        }
        return run.differsAs(like) ? Optional.of(run) : Optional.empty();
    }

    private Run run(Setup setup, int length, Function<Rig, Operation> source) {
        List<Operation> operations = new ArrayList<>();
        List<Run.Step> steps = new ArrayList<>();
        try (Rig ours = new Rig(model, setup);
                Rig theirs = new Rig(device, setup)) {
            while (steps.size() < length
                    && (steps.isEmpty() || !steps.getLast().verdict().diverges())) {
                Operation operation = source.apply(ours);
                int id = operations.size();
                operations.add(operation);
                ours.bench.attempt(() -> operation.apply(ours, id));
                model.context().sleep(UNTIL_QUIET);
                List<String> facts = ours.bench.observer.look();
                List<Long> completed = ours.bench.observer.completed();
                ours.bench.observer.settle();

                theirs.bench.attempt(() -> operation.apply(theirs, id));
                Verdict verdict = judge.judge(
                        theirs.bench,
                        facts,
                        ours.bench.memory.bytes(),
                        () -> situation(setup, operations, completed, theirs.bench.observer.completed()),
                        setup.timed() ? TIMER_PATIENCE : PATIENCE);
                switch (verdict) {
                    case Verdict.Accepted accepted -> steps.add(new Run.Step(operation, facts, accepted));
                    case Verdict.Differs differs -> {
                        return new Run(setup, operations, steps, Optional.of(differs));
                    }
                }
            }
        }
        return new Run(setup, operations, steps, Optional.empty());
    }

    /** The set-up, the last operation, and those whose requests it completed on either device. */
    private static String situation(Setup setup, List<Operation> operations, List<Long> ours, List<Long> theirs) {
        StringBuilder text = new StringBuilder().append(setup).append(": ").append(operations.getLast());
        Stream.concat(ours.stream(), theirs.stream())
                .distinct()
                .forEach(id -> text.append(" completes ").append(operations.get(id.intValue())));
        return text.toString();
    }
}
