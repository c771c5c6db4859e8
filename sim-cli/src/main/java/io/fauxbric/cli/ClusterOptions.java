package io.fauxbric.cli;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a cluster and a node of it. */
final class ClusterOptions {
    @Option(
            names = {"-s", "--scenario"},
            paramLabel = "SCENARIO",
            description = "A built-in name, a YAML file or a captured tree. Several are joined. Default: pair.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = {"-n", "--node"},
            paramLabel = "NODE",
            description = "Default: the first node that has an adapter.")
    @Nullable
    String node;

    Scenario scenario() {
        return Scenarios.load(sources.isEmpty() ? List.of(Scenarios.DEFAULT) : sources);
    }

    Node node(Cluster cluster) {
        return cluster.lock().call(() -> node == null ? cluster.defaultNode() : cluster.node(node));
    }
}
