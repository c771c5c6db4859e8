package io.fauxbric.cli;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "sysfs", description = "Write a node's tree to DIR/sys and DIR/proc.", sortOptions = false)
final class SysfsCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions options = new ClusterOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "Made if need be; nothing in it is overwritten.")
    Path output = Path.of("");

    @Override
    public Integer call() throws IOException {
        Scenario scenario = options.scenario();
        Cluster cluster = new Cluster(scenario.cluster());
        Node node = options.node(cluster);
        // The clock never moves, so this is the tree that a command would start with.
        scenario.events().forEach(new EventSchedule(cluster)::add);
        TreeWriter.write(NodeTree.of(node), output);
        return 0;
    }
}
