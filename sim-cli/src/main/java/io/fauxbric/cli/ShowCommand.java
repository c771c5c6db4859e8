package io.fauxbric.cli;

import io.fauxbric.cli.report.Description;
import io.fauxbric.cli.report.Page;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Describe a cluster, or draw it on one HTML page.", sortOptions = false)
final class ShowCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions options = new ClusterOptions();

    @Option(names = "--event", paramLabel = "EVENT", description = "Such as 'link down node1/mlx5_0/1'.")
    List<String> eventTexts = new ArrayList<>();

    @Option(names = "--at", paramLabel = "TIME", description = "Show it after the events up to then. Default: 0s.")
    String at = "0s";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            description = "Draw it there, and print nothing.")
    @Nullable
    Path output;

    @Override
    public Integer call() {
        Duration time = Numbers.duration(at);
        Scenario scenario = options.scenario();
        Cluster cluster = new Cluster(scenario.cluster());
        Node node = options.node(cluster);
        Page page = new Page(node, options.sources.isEmpty() ? Scenarios.DEFAULT : String.join(" + ", options.sources));
        EventSchedule events = new EventSchedule(cluster);
        Stream.concat(scenario.events().stream(), eventTexts.stream().map(Event::parse))
                .forEach(events::add);
        cluster.clock().advance(time);
        events.failures().forEach(Main::complain);
        if (output == null) {
            Description.lines(node).forEach(System.out::println);
        } else {
            page.write(output, "at " + at, events.missed("its trigger has not come", List.of()));
        }
        return 0;
    }
}
