package io.fauxbric.scenarios;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.facts.Evidence;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.scenarios.recording.Recordings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario that its sources are still adding to. */
final class Draft {
    private record PlacedEvent(Event event, String place) {}

    private final ClusterBuilder cluster = new ClusterBuilder();
    private final List<PlacedEvent> events = new ArrayList<>();

    private final List<Runnable> waiting = new ArrayList<>();
    private @Nullable Recordings recordings;
    private Evidence evidence = new Evidence();

    Recordings recordings() {
        if (recordings == null) {
            recordings = new Recordings();
        }
        return recordings;
    }

    /** Recordings merge when all have been read, and a source after one may name its parts, so it waits. */
    void afterRecordings(Runnable source) {
        if (recordings == null) {
            source.run();
        } else {
            waiting.add(source);
        }
    }

    /** Which values of the finished scenario were recorded. */
    Evidence evidence() {
        return evidence;
    }

    ClusterBuilder cluster() {
        return cluster;
    }

    /** Adds an event, which may name parts that a later source adds. */
    void add(Event event, String place) {
        events.add(new PlacedEvent(event, place));
    }

    Scenario finish(String name) {
        if (recordings != null) {
            evidence = recordings.addTo(cluster);
            waiting.forEach(Runnable::run);
        }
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
