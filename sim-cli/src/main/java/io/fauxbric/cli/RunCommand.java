package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.cli.process.Supervisor;
import io.fauxbric.core.Node;
import io.fauxbric.scenarios.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a command on a node of a simulated cluster.",
        showEndOfOptionsDelimiterInUsageHelp = true,
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    @Mixin
    LiveOptions options = new LiveOptions();

    @Option(names = "--mount", description = "Also mount the live tree at /sys, for Go and static programs.")
    boolean mount;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The program and its arguments.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Scenario scenario = options.cluster.scenario();
        // From here on there is something to clean up, so signals must not end this process.
        Supervisor supervisor = Supervisor.takeOverSignals();
        try (Bridge bridge = options.start(scenario);
                OutputOptions outputs = options.outputs) {
            Node node = options.cluster.node(bridge.cluster());
            Map<String, String> environment = Inherited.environment();
            bridge.configure(environment, node.name());
            List<String> launcher = mount ? bridge.mountingLauncher(node) : bridge.launcher();
            options.begin(bridge, scenario, String.join(" ", command));
            int status;
            List<String> missed;
            try {
                status = supervisor.run(launcher, command, environment);
                missed = bridge.cluster()
                        .lock()
                        .call(() -> bridge.events().missed("the command ended first", List.of()));
                Messages.complain(missed);
            } finally {
                // Before the verdict, since what they do as they end counts too.
                supervisor.endStragglers();
            }
            if (status != 0) {
                bridge.bypassingProgram().ifPresent(RunCommand::suggestMount);
            } else if (!missed.isEmpty() || !bridge.verbs().misuses().isEmpty()) {
                status = Main.OWN_FAILURE;
            }
            outputs.report("exit status " + status, missed);
            return status;
        }
    }

    private static void suggestMount(Path program) {
        Messages.complain(program + " is a Go or static program, so it read this machine's /sys;"
                + " if that is why the command failed, add --mount");
    }
}
