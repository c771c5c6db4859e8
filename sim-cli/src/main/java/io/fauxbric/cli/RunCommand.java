package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.cli.process.Supervisor;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.scenarios.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    ClusterOptions options = new ClusterOptions();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the choices that the model makes. Default: 0.")
    long seed;

    @Option(names = "--event", paramLabel = "EVENT", description = "Such as 'at 2s link down node1/mlx5_0/1'.")
    List<String> eventTexts = new ArrayList<>();

    @Option(names = "--no-sm", description = "Leave InfiniBand ports in INIT, for your own subnet manager.")
    boolean noSubnetManager;

    @Option(names = "--mount", description = "Also mount the live tree at /sys, for Go and static programs.")
    boolean mount;

    @Mixin
    ScrutinyOptions scrutiny = new ScrutinyOptions();

    @Mixin
    OutputOptions outputs = new OutputOptions();

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The program and its arguments.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Scenario scenario = options.scenario();
        List<Event> events = Stream.concat(
                        scenario.events().stream(), eventTexts.stream().map(Event::parse))
                .toList();
        // From here on there is something to clean up, so signals must not end this process.
        Supervisor supervisor = Supervisor.takeOverSignals();
        try (Bridge bridge = Bridge.start(
                        noSubnetManager ? scenario.cluster().withoutSubnetManager() : scenario.cluster(), seed);
                OutputOptions kept = outputs) {
            Map<String, String> environment = Inherited.environment();
            bridge.configure(environment, options.node(bridge.cluster()).name());
            scrutiny.applyTo(bridge.verbs());
            kept.start(options.node(bridge.cluster()), String.join(" ", command));
            List<String> launcher = mount ? bridge.mountingLauncher(options.node(bridge.cluster())) : bridge.launcher();
            // Triggers count from now, so they come last: just before the command starts.
            events.stream()
                    .sorted(Comparator.comparing(event -> !(event.trigger() instanceof Trigger.Now)))
                    .forEach(bridge::apply);
            try {
                int status = supervisor.run(launcher, command, environment);
                if (status != 0) {
                    bridge.bypassingProgram()
                            .ifPresent(
                                    program -> Main.complain(
                                            program
                                                    + " is a Go or static program, so it read this machine's /sys; if that is why the command failed, add --mount"));
                }
                List<String> missed = bridge.cluster()
                        .lock()
                        .call(() -> bridge.events().missed("the command ended first", List.of()));
                Main.complain(missed);
                // What the stragglers do as they end counts too.
                supervisor.endStragglers();
                boolean flawed = !missed.isEmpty() || !bridge.verbs().misuses().isEmpty();
                int verdict = status == 0 && flawed ? Main.OWN_FAILURE : status;
                kept.report(verdict, missed);
                return verdict;
            } finally {
                supervisor.endStragglers();
            }
        }
    }
}
