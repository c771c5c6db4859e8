package io.fauxbric.cli;

import io.fauxbric.cli.process.Background;
import io.fauxbric.core.base.InputException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "down", description = "End the cluster that 'up' started, and restore this shell.")
final class DownCommand implements Callable<Integer> {
    static final String SERVER = "FAUXBRIC_UP";
    static final String UNDO = "FAUXBRIC_DOWN";

    @Override
    public Integer call() {
        String server = System.getenv(SERVER);
        if (server == null) {
            throw new InputException("this shell has no cluster from 'fauxbric up'");
        }
        ShellText.requireEval("down");
        Background.stop(server);
        System.out.print(System.getenv().getOrDefault(UNDO, ""));
        return 0;
    }
}
