package io.fauxbric.checks.verbs.bench;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Waits for a device to show the expected facts, or what its known departures make of them. */
public final class Judge {
    private static final Verdict AS_EXPECTED = new Verdict.Accepted(List.of());
    private static final Duration FIRST_PAUSE = Duration.ofNanos(50_000);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(4);
    /** How long to go on looking after a wrong completion, so that the report is whole. */
    private static final Duration AFTERMATH = Duration.ofMillis(5);

    private final List<Departure> departures;

    public Judge(List<Departure> departures) {
        this.departures = departures;
    }

    /**
     * Judges one step, and starts the next.
     *
     * @param situation what was done, for the departures to recognise
     */
    public Verdict judge(
            Bench bench, List<String> expected, MemorySegment memory, Supplier<String> situation, Duration patience) {
        List<String> found = bench.observer.look(memory);
        Verdict verdict = found.equals(expected)
                ? AS_EXPECTED
                : await(bench, expected, memory, outcomes(situation.get(), expected), patience);
        bench.observer.settle();
        return verdict;
    }

    private static Verdict await(
            Bench bench, List<String> expected, MemorySegment memory, List<Outcome> outcomes, Duration patience) {
        // Only pauses count as waiting, so a stalled host does not use the patience up.
        Duration waited = Duration.ZERO;
        Duration pause = FIRST_PAUSE;
        while (true) {
            List<String> found = bench.observer.look(memory);
            for (Outcome outcome : outcomes) {
                if (outcome.matches(found)) {
                    return new Verdict.Accepted(outcome.departures());
                }
            }
            boolean hopeless = outcomes.stream().noneMatch(outcome -> outcome.mayFollow(found));
            if (waited.compareTo(hopeless ? AFTERMATH : patience) > 0) {
                return new Verdict.Differs(expected, found);
            }
            bench.target.context().sleep(pause);
            waited = waited.plus(pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    /** The expected facts under each set of the departures that apply, smallest first. */
    private List<Outcome> outcomes(String situation, List<String> expected) {
        List<Outcome> outcomes = new ArrayList<>(List.of(new Outcome(expected, List.of())));
        for (Departure departure : departures) {
            for (Outcome outcome : List.copyOf(outcomes)) {
                departure
                        .apply(situation, outcome.facts())
                        .forEach(facts -> outcomes.add(new Outcome(
                                facts,
                                Stream.concat(outcome.departures().stream(), Stream.of(departure))
                                        .toList())));
            }
        }
        outcomes.sort(Comparator.comparingInt(outcome -> outcome.departures().size()));
        return outcomes;
    }

    private record Outcome(List<String> facts, List<Departure> departures) {
        boolean matches(List<String> found) {
            return predictable(found).equals(predictable(facts));
        }

        /** False once a completion has come that this outcome lacks. */
        boolean mayFollow(List<String> found) {
            return predictable(found).stream().allMatch(fact -> !fact.contains("#") || facts.contains(fact));
        }

        private List<String> predictable(List<String> all) {
            List<String> rest = new ArrayList<>(all);
            departures.forEach(departure ->
                    departure.unpredictable().ifPresent(pattern -> rest.removeIf(pattern.asMatchPredicate())));
            return rest;
        }
    }
}
