package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.cli.process.Background;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.scenarios.Scenario;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        sortOptions = false,
        description = "Start a cluster for this shell's later commands: eval \"$(fauxbric up)\".")
final class UpCommand implements Callable<Integer> {
    @Mixin
    LiveOptions options = new LiveOptions();

    @Option(names = "--serve", hidden = true)
    boolean serve;

    /** Whether a shell is to evaluate what this command line prints. */
    static boolean isForEval(List<String> arguments) {
        return arguments.indexOf("up") == 0 && !arguments.contains("--serve") && !Linux.isTerminal(1);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!serve) {
            ShellText.requireEval("up");
            if (System.getenv(DownCommand.SERVER) != null) {
                throw new InputException("this shell already has a cluster; end it first with 'fauxbric down'");
            }
            return Background.startCopy("--serve") ? 0 : Main.OWN_FAILURE;
        }
        Scenario scenario = options.cluster.scenario();
        CountDownLatch stop = Background.leaveSession();
        try (Bridge bridge = options.start(scenario);
                OutputOptions outputs = options.outputs) {
            Map<String, String> before = Inherited.environment();
            Map<String, String> after = new TreeMap<>(before);
            bridge.configure(after, options.cluster.node(bridge.cluster()).name());
            options.begin(bridge, scenario, options.cluster.title());
            after.put(DownCommand.SERVER, Background.identify(ProcessHandle.current()));
            after.put(DownCommand.UNDO, "");
            after.entrySet().removeAll(before.entrySet());
            after.put(DownCommand.UNDO, ShellText.assign(after.keySet(), before) + "unset -f fauxbric\n");
            Background.reportReady(ShellText.assign(after.keySet(), after) + ShellText.function());
            stop.await();
            // A scenario's events may outlast the shell's work, but one on the command line must have been meant.
            List<Event> asked = options.events.asked();
            List<String> missed = bridge.cluster()
                    .lock()
                    .call(() -> bridge.events()
                            .missed(
                                    "'down' came first",
                                    Stream.concat(scenario.events().stream(), bridge.events().waiting().stream())
                                            .filter(event -> !asked.contains(event))
                                            .toList()));
            Messages.complain(missed);
            outputs.report("until down", missed);
        }
        return 0;
    }
}
