package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.scenarios.Scenario;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a cluster that programs run on, which {@code run} and {@code up} share. */
final class LiveOptions {
    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the choices that the model makes. Default: 0.")
    long seed;

    @Mixin
    EventOptions events = new EventOptions();

    @Option(names = "--no-sm", description = "Leave InfiniBand ports in INIT, for your own subnet manager.")
    boolean noSubnetManager;

    @Mixin
    ScrutinyOptions scrutiny = new ScrutinyOptions();

    @Mixin
    OutputOptions outputs = new OutputOptions();

    Bridge start(Scenario scenario) {
        return Bridge.start(noSubnetManager ? scenario.cluster().withoutSubnetManager() : scenario.cluster(), seed);
    }

    /** Starts to watch the cluster, and then its events' triggers. So call it last, just before programs start. */
    void begin(Bridge bridge, Scenario scenario, String title) {
        List<Event> all = events.after(scenario);
        scrutiny.applyTo(bridge.verbs());
        outputs.start(cluster.node(bridge.cluster()), title);
        all.stream()
                .sorted(Comparator.comparing(event -> !(event.trigger() instanceof Trigger.Now)))
                .forEach(bridge::apply);
    }
}
