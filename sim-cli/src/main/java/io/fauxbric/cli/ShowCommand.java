package io.fauxbric.cli;

import io.fauxbric.checks.Progress;
import io.fauxbric.cli.report.Description;
import io.fauxbric.cli.report.Inventory;
import io.fauxbric.cli.report.Page;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Describe a cluster, or draw it on one HTML page.", sortOptions = false)
final class ShowCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions options = new ClusterOptions();

    @Mixin
    EventOptions events = new EventOptions();

    @Option(names = "--at", paramLabel = "TIME", description = "Show it after the events up to then. Default: 0s.")
    String at = "0s";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            description = "Draw it there, and print no text.")
    @Nullable
    Path output;

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() {
        Duration time = Numbers.duration(at);
        Scenario scenario = options.scenarioOfItsOwn();
        Cluster cluster = new Cluster(scenario.cluster());
        Node node = options.node(cluster);
        Page page = new Page(node, options.title());
        EventSchedule schedule = new EventSchedule(cluster);
        events.after(scenario).forEach(schedule::add);
        try (var _ = Progress.of("replaying")) {
            cluster.clock().advance(time);
        }
        Messages.complain(schedule.failures());
        if (output != null) {
            page.write(output, "at " + at, schedule.missed("its trigger has not come", List.of()));
        }
        format.print(() -> Inventory.of(cluster), () -> output == null ? Description.lines(node) : List.of());
        return 0;
    }
}
