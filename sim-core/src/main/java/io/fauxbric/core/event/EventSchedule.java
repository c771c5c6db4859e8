package io.fauxbric.core.event;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.core.trace.Verb;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Fires a cluster's events on their triggers, and remembers which have fired. Guarded by the cluster's lock. */
public final class EventSchedule {
    private record Failure(Event event, String reason) {
        @Override
        public String toString() {
            return "event '" + event + "': " + reason;
        }
    }

    private final Cluster cluster;
    private final List<Event> waiting = new ArrayList<>();
    private final List<Event> fired = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    public EventSchedule(Cluster cluster) {
        this.cluster = cluster;
    }

    /**
     * Applies an event that has no trigger, or starts to wait for its trigger.
     *
     * @throws InputException if the event names something that the cluster does not have
     */
    public void add(Event event) {
        try {
            List<? extends Port> ports = event.action().ports(cluster);
            SplittableRandom chance = cluster.faults().chance(event);
            switch (event.trigger()) {
                case Trigger.Now() -> {
                    start(event);
                    return;
                }
                case Trigger.At(Range nanos) -> cluster.clock().schedule(nanos.draw(chance), () -> fire(event));
                case Trigger.AfterPackets(Range count) ->
                    new PacketCount(ports, count.draw(chance), () -> fire(event)).start();
                case Trigger.AfterCalls(Range count, Optional<Verb> verb) ->
                    new CallCount(count.draw(chance), () -> fire(event))
                            .start(cluster, ports, verb.map(Set::of).orElseGet(() -> EnumSet.allOf(Verb.class)));
            }
            waiting.add(event);
        } catch (InputException e) {
            throw e.at("event '" + event + "'");
        }
    }

    public List<Event> fired() {
        return List.copyOf(fired);
    }

    /** The events whose trigger has not come, and the traps that have caught nothing. */
    public List<Event> waiting() {
        return List.copyOf(waiting);
    }

    /** Why events could not be applied when their trigger came, such as an address that was no longer there. */
    public List<String> failures() {
        return failures.stream().map(Failure::toString).toList();
    }

    /** One line for each event that has not happened. A test whose fault never happened has not tested it.
     *
     * @param excused the events that need not happen
     */
    public List<String> missed(String why, List<Event> excused) {
        return Stream.concat(
                        failures.stream()
                                .filter(failure -> !excused.contains(failure.event))
                                .map(Failure::toString),
                        waiting.stream()
                                .filter(event -> !excused.contains(event))
                                .map(event -> "event '" + event + "' never fired: " + why))
                .toList();
    }

    private void fire(Event event) {
        waiting.remove(event);
        try {
            start(event);
        } catch (InputException e) {
            failures.add(new Failure(event, String.valueOf(e.getMessage())));
        }
    }

    private void start(Event event) {
        if (event.action() instanceof Trap trap) {
            AtomicBoolean sprung = new AtomicBoolean();
            waiting.add(event);
            trap.set(cluster, () -> {
                if (!sprung.getAndSet(true)) {
                    waiting.remove(event);
                    trace(event);
                    fired.add(event);
                }
            });
        } else {
            // It is traced first, so that it stands before what it causes.
            trace(event);
            event.action().apply(cluster);
            fired.add(event);
        }
    }

    private void trace(Event event) {
        cluster.trace().add(new TraceEntry.Fired(cluster.clock().nanos(), event.toString()));
    }
}
