package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.cli.process.Background;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.Scenario;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start a cluster for this shell's later commands: eval \"$(fauxbric up)\".")
final class UpCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions options = new ClusterOptions();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the choices that the model makes. Default: 0.")
    long seed;

    @Option(names = "--serve", hidden = true)
    boolean serve;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!serve) {
            ShellText.requireEval("up");
            if (System.getenv(DownCommand.SERVER) != null) {
                throw new InputException("this shell already has a cluster; end it first with 'fauxbric down'");
            }
            return Background.startCopy("--serve") ? 0 : Main.OWN_FAILURE;
        }
        Scenario scenario = options.scenario();
        CountDownLatch stop = Background.leaveSession();
        try (Bridge bridge = Bridge.start(scenario.cluster(), seed)) {
            Map<String, String> before = Inherited.environment();
            Map<String, String> after = new TreeMap<>(before);
            bridge.configure(after, options.node(bridge.cluster()).name());
            scenario.events().forEach(bridge::apply);
            after.put(DownCommand.SERVER, Background.identify(ProcessHandle.current()));
            after.put(DownCommand.UNDO, "");
            after.entrySet().removeAll(before.entrySet());
            after.put(DownCommand.UNDO, ShellText.assign(after.keySet(), before) + "unset -f fauxbric\n");
            Background.reportReady(ShellText.assign(after.keySet(), after) + ShellText.function());
            stop.await();
        }
        return 0;
    }
}
