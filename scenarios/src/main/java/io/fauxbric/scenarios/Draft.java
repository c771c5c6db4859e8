package io.fauxbric.scenarios;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.facts.Evidence;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.scenarios.recording.Recordings;
import io.fauxbric.scenarios.replay.Timeline;
import io.fauxbric.scenarios.replay.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scenario that its sources are still adding to. */
final class Draft {
    private record PlacedEvent(Event event, String place) {}

    private final ClusterBuilder cluster = new ClusterBuilder();
    private final List<PlacedEvent> events = new ArrayList<>();

    private final List<Runnable> waiting = new ArrayList<>();
    private final Timeline timeline = new Timeline();
    private Window window = Window.WHOLE;
    private @Nullable Recordings recordings;
    private Evidence evidence = new Evidence();

    Recordings recordings() {
        if (recordings == null) {
            recordings = new Recordings(timeline);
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

    void replay(Window part) {
        window = part;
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
        if (timeline.hasLines() && !cluster.hasNodes()) {
            throw new InputException("a log needs its fabric; add a recording or a scenario with another -s").at(name);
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
        Timeline.Placed logged = timeline.place(spec, window);
        return new Scenario(
                spec,
                Stream.concat(logged.events().stream(), events.stream().map(PlacedEvent::event))
                        .toList(),
                logged.unplaced());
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
