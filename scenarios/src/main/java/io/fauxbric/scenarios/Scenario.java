package io.fauxbric.scenarios;

import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.List;

/** A cluster, and what happens to it. */
public record Scenario(ClusterSpec cluster, List<Event> events) {
    public Scenario {
        events = List.copyOf(events);
    }
}
