package io.fauxbric.cli.report;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.Switch;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.spec.Cable;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One cable as it is now.
 *
 * @param bytes what has crossed it, both ways
 * @param errors the error counters of both ends that are not zero
 */
record Wire(Port one, Port other, Health health, double bytes, Map<String, Long> errors) {
    static final Comparator<Wire> WORST_FIRST = Comparator.comparing(Wire::health)
            .thenComparingLong(wire ->
                    wire.errors.values().stream().mapToLong(Long::longValue).sum())
            .reversed();

    private static final Set<Counter> ERRORS = EnumSet.range(Counter.SYMBOL_ERROR, Counter.VL15_DROPPED);

    static Wire of(Cluster cluster, Cable cable) {
        Port one = cluster.port(cable.one());
        Port other = cluster.port(cable.other());
        Map<String, Long> errors = new LinkedHashMap<>();
        for (Counter counter : ERRORS) {
            long count = Math.max(one.counters().get(counter), other.counters().get(counter));
            if (count != 0) {
                errors.put(counter.name().toLowerCase(Locale.ROOT), count);
            }
        }
        Health health = !one.hasLink()
                ? Health.DOWN
                : one.state() != PortState.ACTIVE || other.state() != PortState.ACTIVE
                        ? Health.INACTIVE
                        : one.rate().deciGbps()
                                        < best(one).negotiate(best(other)).deciGbps()
                                ? Health.SLOW
                                : errors.isEmpty() ? Health.UP : Health.ERRORS;
        // A recording may have the counters of one end only.
        return new Wire(one, other, health, Math.max(carried(one), carried(other)), errors);
    }

    private static double carried(Port port) {
        return 4.0 * port.counters().get(Counter.PORT_XMIT_DATA)
                + 4.0 * port.counters().get(Counter.PORT_RCV_DATA);
    }

    private static LinkRate best(Port port) {
        return switch (port.device()) {
            case Adapter adapter -> adapter.port(port.number()).spec().rate();
            case Switch device -> device.spec().rate();
        };
    }

    static Health worst(List<Wire> wires) {
        return wires.stream().map(Wire::health).max(Comparator.naturalOrder()).orElse(Health.UP);
    }

    /** The bytes that have crossed them all. */
    static double total(List<Wire> wires) {
        return wires.stream().mapToDouble(Wire::bytes).sum();
    }

    /** How many are in each kind of trouble, such as {@code " (2 down)"}; empty if none is. */
    static String tally(List<Wire> wires) {
        Map<Health, Long> counts = wires.stream()
                .filter(wire -> wire.health != Health.UP)
                .collect(Collectors.groupingBy(
                        Wire::health, () -> new TreeMap<>(Comparator.<Health>reverseOrder()), Collectors.counting()));
        return counts.isEmpty()
                ? ""
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().label)
                        .collect(Collectors.joining(", ", " (", ")"));
    }

    String ends() {
        return one + " - " + other;
    }

    String state() {
        return health == Health.DOWN ? health.label : health.label + ", " + one.rate();
    }

    String errorList() {
        return errors.entrySet().stream()
                .map(error -> error.getKey() + " " + error.getValue())
                .collect(Collectors.joining(", "));
    }
}
