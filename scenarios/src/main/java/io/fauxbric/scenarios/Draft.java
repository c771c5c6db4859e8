package io.fauxbric.scenarios;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.ArrayList;
import java.util.List;

/** A scenario that its sources are still adding to. */
final class Draft {
    private record PlacedEvent(Event event, String place) {}

    private final ClusterBuilder cluster = new ClusterBuilder();
    private final List<PlacedEvent> events = new ArrayList<>();

    ClusterBuilder cluster() {
        return cluster;
    }

    /** Adds an event, which may name parts that a later source adds. */
    void add(Event event, String place) {
        events.add(new PlacedEvent(event, place));
    }

    Scenario finish(String name) {
        ClusterSpec spec;
        try {
            spec = cluster.build();
        } catch (InputException e) {
            throw e.at(name);
        }
        if (!events.isEmpty()) {
            rehearse(spec);
        }
        return new Scenario(spec, events.stream().map(PlacedEvent::event).toList());
    }

    /** Schedules the events on a throwaway cluster, to find wrong names while their lines are still known. */
    private void rehearse(ClusterSpec spec) {
        EventSchedule schedule = new EventSchedule(new Cluster(spec));
        for (PlacedEvent placed : events) {
            try {
                schedule.add(placed.event());
            } catch (InputException e) {
                throw e.at(placed.place());
            }
        }
    }
}
