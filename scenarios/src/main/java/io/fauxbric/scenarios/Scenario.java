package io.fauxbric.scenarios;

import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.List;

/**
 * A cluster, and what happens to it.
 *
 * @param unplaced a message for each line of a log that tells of a change and could not become an event
 */
public record Scenario(ClusterSpec cluster, List<Event> events, List<String> unplaced) {
    public Scenario {
        events = List.copyOf(events);
        unplaced = List.copyOf(unplaced);
    }

    public Scenario(ClusterSpec cluster, List<Event> events) {
        this(cluster, events, List.of());
    }
}
