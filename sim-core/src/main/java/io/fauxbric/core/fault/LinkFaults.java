package io.fauxbric.core.fault;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Port;
import io.fauxbric.core.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loss and the delay on a cluster's links. Each acts in both directions, whichever end it was set on. */
public final class LinkFaults {
    private final Map<Port, BooleanSupplier> losses = new HashMap<>();
    private final Map<Port, LongSupplier> delays = new HashMap<>();

    LinkFaults() {}

    /** Replaces a link's loss, which is asked about each packet. Running the returned action ends it. */
    public Runnable setLoss(Port port, @Nullable BooleanSupplier loses) {
        return set(losses, port, loses);
    }

    /** Replaces a link's delay, which is asked about each message. Running the returned action ends it. */
    public Runnable setDelay(Port port, @Nullable LongSupplier nanos) {
        return set(delays, port, nanos);
    }

    private static <T> Runnable set(Map<Port, T> faults, Port port, @Nullable T fault) {
        List<Port> ends = Stream.of(port, port.peer()).filter(Objects::nonNull).toList();
        ends.forEach(end -> faults.compute(end, (_, _) -> fault));
        return () -> ends.forEach(end -> faults.remove(end, fault));
    }

    public boolean hasDelays() {
        return !delays.isEmpty();
    }

    public long delayNanos(Route route) {
        return route.exits().stream()
                .map(delays::get)
                .filter(Objects::nonNull)
                .mapToLong(LongSupplier::getAsLong)
                .sum();
    }

    public boolean hasLosses() {
        return !losses.isEmpty();
    }

    /**
     * Whether a message gets through.
     *
     * @param reliable whether a gap is sent again at once when a later packet shows it to the receiver; only a loss that
     *     nothing follows is then left to the sender's timer
     */
    public boolean passes(Route route, long packets, boolean reliable) {
        if (!hasLosses()) {
            return true;
        }
        List<Port> lossy = route.exits().stream().filter(losses::containsKey).toList();
        AdapterPort receiver = route.destination();
        for (long left = lossy.isEmpty() ? 0 : packets; left > 0; ) {
            long lost = 0;
            while (lost < left && loses(lossy)) {
                lost++;
            }
            if (lost == 0) {
                left--;
            } else if (!reliable || lost == left) {
                return false;
            } else if (receiver != null) {
                receiver.counters().add(Counter.OUT_OF_SEQUENCE, 1);
            }
        }
        return true;
    }

    /** A lost packet is one that arrived damaged, so the far end counts it. */
    private boolean loses(List<Port> exits) {
        for (Port exit : exits) {
            if (Objects.requireNonNull(losses.get(exit)).getAsBoolean()) {
                Objects.requireNonNull(exit.peer()).counters().add(Counter.PORT_RCV_ERRORS, 1);
                return true;
            }
        }
        return false;
    }
}
