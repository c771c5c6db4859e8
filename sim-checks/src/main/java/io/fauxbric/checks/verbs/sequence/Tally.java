package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Departure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the sequences exercised. Only steps on which the two devices were compared and accepted count. */
public final class Tally {
    public final SortedMap<String, Integer> operations = new TreeMap<>();
    /** By the facts' statuses, opcodes, events, states and errnos. */
    public final SortedMap<String, Integer> outcomes = new TreeMap<>();
    /** How many steps each departure explained. */
    public final Map<Departure, Integer> explained = new LinkedHashMap<>();
    /** How many sequences each departure ended. */
    public final Map<Departure, Integer> cutShort = new LinkedHashMap<>();

    private int sequences;
    private int whole;
    private int waitedOut;
    private int unrepeated;

    public int sequences() {
        return sequences;
    }

    /** Those that were compared to their end. */
    public int whole() {
        return whole;
    }

    /** Those in which a retry or RNR timer ran out. */
    public int waitedOut() {
        return waitedOut;
    }

    /** Those that differed once or twice, but not three times. */
    public int unrepeated() {
        return unrepeated;
    }

    public int steps() {
        return operations.values().stream().mapToInt(Integer::intValue).sum();
    }

    void add(Run run, boolean raced) {
        sequences++;
        unrepeated += raced ? 1 : 0;
        whole += run.difference().isEmpty()
                        && run.steps().stream().noneMatch(step -> step.verdict().diverges())
                ? 1
                : 0;
        boolean waited = false;
        for (Run.Step step : run.steps()) {
            operations.merge(step.operation().kind(), 1, Integer::sum);
            for (String fact : step.facts()) {
                outcomes.merge(outcome(fact), 1, Integer::sum);
                waited |= run.setup().timed() && fact.endsWith("RETRY_EXCEEDED");
            }
            for (Departure departure : step.verdict().departures()) {
                explained.merge(departure, 1, Integer::sum);
                cutShort.merge(departure, departure.diverges() ? 1 : 0, Integer::sum);
            }
        }
        waitedOut += waited ? 1 : 0;
    }

    /** "b recv#3 RECEIVE 8 bytes" gives "recv RECEIVE". */
    private static String outcome(String fact) {
        String[] words = fact.split(" ", 4);
        if (words.length < 3) {
            return fact;
        }
        int id = words[1].indexOf('#');
        return (id < 0 ? words[1] : words[1].substring(0, id)) + " " + words[2];
    }
}
