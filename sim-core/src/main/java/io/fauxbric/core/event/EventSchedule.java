package io.fauxbric.core.event;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Fires a cluster's events on their triggers, and remembers which have fired. Guarded by the cluster's lock. */
public final class EventSchedule {
    private final Cluster cluster;
    private final List<Event> waiting = new ArrayList<>();
    private final List<Event> fired = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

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
            switch (event.trigger()) {
                case Trigger.Now() -> {
                    event.action().apply(cluster);
                    fired.add(event);
                    return;
                }
                case Trigger.At(Duration time) -> cluster.clock().schedule(time.toNanos(), () -> fire(event));
                case Trigger.AfterPackets(long count) -> new PacketCount(ports, count, () -> fire(event)).start();
            }
            waiting.add(event);
        } catch (InputException e) {
            throw e.at("event '" + event + "'");
        }
    }

    public List<Event> fired() {
        return List.copyOf(fired);
    }

    /** The events whose trigger has not come. */
    public List<Event> waiting() {
        return List.copyOf(waiting);
    }

    /** Why events could not be applied when their trigger came, such as an address that was no longer there. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    private void fire(Event event) {
        waiting.remove(event);
        try {
            event.action().apply(cluster);
            fired.add(event);
        } catch (InputException e) {
            failures.add("event '" + event + "': " + e.getMessage());
        }
    }
}
