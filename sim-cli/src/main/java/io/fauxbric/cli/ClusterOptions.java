package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.checks.Progress;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import io.fauxbric.scenarios.replay.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a cluster and a node of it. */
final class ClusterOptions {
    @Option(
            names = {"-s", "--scenario"},
            paramLabel = "SCENARIO",
            completionCandidates = CompletionCommand.ScenarioNames.class,
            description = "A built-in name, a YAML file or a recording. Several are joined. Default: pair.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = {"-n", "--node"},
            paramLabel = "NODE",
            description = "Default: the first node that has an adapter.")
    @Nullable
    String node;

    @Option(names = "--speed", paramLabel = "N", description = "Replay logs N times as fast. Default: 1.")
    double speed = 1;

    @Option(names = "--from", paramLabel = "TIME", description = "Start logs here, such as 90m or 03:12.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "TIME", description = "End logs here.")
    @Nullable
    String to;

    Scenario scenario() {
        Scenario scenario;
        try (var _ = Progress.of("reading")) {
            scenario = Scenarios.load(
                    sourcesOrDefault(),
                    new Window(speed, Optional.ofNullable(from), Optional.ofNullable(to), Optional.ofNullable(node)));
        }
        Messages.complain(scenario.unplaced());
        return scenario;
    }

    /** As {@link #scenario}, for a command whose output could be taken for the state of a cluster that is running. */
    Scenario scenarioOfItsOwn() {
        if (sources.isEmpty()
                && !System.getenv().getOrDefault(Bridge.SERVER_VARIABLE, "").isEmpty()) {
            throw new InputException("this command does not see the running cluster, so name a scenario with -s; "
                    + "to capture the running one, use 'fauxbric record'");
        }
        return scenario();
    }

    String title() {
        return String.join(" + ", sourcesOrDefault());
    }

    private List<String> sourcesOrDefault() {
        return sources.isEmpty() ? List.of(Scenarios.DEFAULT) : sources;
    }

    Node node(Cluster cluster) {
        return cluster.lock().call(() -> node == null ? cluster.defaultNode() : cluster.node(node));
    }
}
