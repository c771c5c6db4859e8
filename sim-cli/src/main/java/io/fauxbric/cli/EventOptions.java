package io.fauxbric.cli;

import io.fauxbric.core.event.Event;
import io.fauxbric.scenarios.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The events that the user adds to a scenario's. */
final class EventOptions {
    @Option(names = "--event", paramLabel = "EVENT", description = "Such as 'at 2s link down node1/mlx5_0/1'.")
    List<String> texts = new ArrayList<>();

    List<Event> asked() {
        return texts.stream().map(Event::parse).toList();
    }

    List<Event> after(Scenario scenario) {
        return Stream.concat(scenario.events().stream(), asked().stream()).toList();
    }
}
