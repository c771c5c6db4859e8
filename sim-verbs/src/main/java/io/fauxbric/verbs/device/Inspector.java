package io.fauxbric.verbs.device;

import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.verbs.Rule;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds one context to the {@link Rule}s. A context of a cluster that is not strict has none. Needs the cluster's lock. */
public final class Inspector {
    /** One mistake in a loop would otherwise be named for each of a program's thousands of objects. */
    private static final int OBJECTS_NAMED_PER_RULE = 3;

    private final Hca hca;
    private final Set<Rule> rules;
    private final String process;
    private final Collection<Resource> resources;
    private final Map<Rule, Set<String>> named = new HashMap<>();
    private final Map<SimCq, Integer> cqNumbers = new HashMap<>();

    /** The queue pairs that have sends in flight, by the queue that completes them. */
    private final Map<SimCq, Set<Flights>> flying = new LinkedHashMap<>();

    private int cqsMade;

    Inspector(Hca hca, Set<Rule> rules, String process, Collection<Resource> resources) {
        this.hca = hca;
        this.rules = rules;
        this.process = process;
        this.resources = resources;
    }

    boolean checks(Rule rule) {
        return rules.contains(rule);
    }

    void report(Rule rule, Resource object, String detail) {
        report(rule, name(object), detail);
    }

    private void report(Rule rule, String object, String detail) {
        Set<String> objects = named.computeIfAbsent(rule, _ -> new HashSet<>());
        if (checks(rule) && objects.size() < OBJECTS_NAMED_PER_RULE && objects.add(object)) {
            hca.verbs()
                    .found(new TraceEntry.Misuse(
                            hca.clock.nanos(), hca.adapter().path(), process, object, rule.toString(), detail));
        }
    }

    void created(Resource resource) {
        if (resource instanceof SimCq cq) {
            cqNumbers.put(cq, ++cqsMade);
        }
    }

    void destroyed(Resource resource) {
        if (resource instanceof SimCq cq) {
            cqNumbers.remove(cq);
            flying.remove(cq);
        }
    }

    Set<Flights> flyingTo(SimCq cq) {
        return flying.computeIfAbsent(cq, _ -> new LinkedHashSet<>());
    }

    /** The program is about to take up to {@code count} completions, and with them the buffers of their sends. */
    public void beforePoll(SimCq cq, int count) {
        long reach = cq.polled() + Math.min(count, cq.store().size());
        flyingTo(cq).removeIf(flights -> flights.beforePoll(reach));
    }

    void beforeDeregistering(SimMr region) {
        flying.values().forEach(each -> each.forEach(flights -> flights.beforeDeregistering(region)));
    }

    void overran(SimCq cq) {
        report(Rule.OVERRUN, cq, "all of its " + cq.capacity() + " entries were unpolled, so a completion was lost");
    }

    /** Compares the events that a program has read with those that it has acknowledged, now that it can do no more. */
    public void checkEvents(SimCq cq, int read, int acknowledged, String when) {
        if (read != acknowledged) {
            report(
                    Rule.UNACKNOWLEDGED,
                    cq,
                    "completion events read: " + read + ", acknowledged: " + acknowledged + ", " + when);
        }
    }

    /** Names what the program has not destroyed, now that it has finished with the context. */
    public void checkLeaks(String when) {
        Map<String, Long> left =
                resources.stream().collect(Collectors.groupingBy(Inspector::kind, TreeMap::new, Collectors.counting()));
        if (!left.isEmpty()) {
            report(
                    Rule.LEAK,
                    "context",
                    left.entrySet().stream()
                            .map(kind -> kind.getValue() + " " + kind.getKey())
                            .collect(Collectors.joining(", ", "", " not destroyed " + when)));
        }
    }

    String name(Resource resource) {
        return kind(resource)
                + switch (resource) {
                    case SimQp qp -> " 0x" + Integer.toHexString(qp.number());
                    case Keyed memory -> " 0x" + Integer.toHexString(memory.key);
                    case SimCq cq -> " " + cqNumbers.get(cq);
                    default -> "";
                };
    }

    private static String kind(Resource resource) {
        return switch (resource) {
            case SimPd _ -> "PD";
            case SimCq _ -> "CQ";
            case SimQp _ -> "QP";
            case SimSrq _ -> "SRQ";
            case SimAh _ -> "AH";
            case SimMr _ -> "MR";
            case SimMw _ -> "MW";
        };
    }
}
