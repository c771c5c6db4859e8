package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.cli.process.Inherited;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "ctl", description = "Change the running cluster, from inside a run.")
final class CtlCommand implements Callable<Integer> {
    @Parameters(paramLabel = "EVENT", arity = "1..*", description = "Such as: link down node1/mlx5_0/1")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() {
        Bridge.control(Inherited.environment(), String.join(" ", words));
        return 0;
    }
}
