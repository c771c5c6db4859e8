package io.fauxbric.cli;

import io.fauxbric.cli.process.Background;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "down", description = "End the cluster that 'up' started, and restore this shell.")
final class DownCommand implements Callable<Integer> {
    static final String SERVER = "FAUXBRIC_UP";
    static final String UNDO = "FAUXBRIC_DOWN";

    @Override
    public Integer call() throws IOException {
        String server = System.getenv(SERVER);
        if (server == null) {
            throw new InputException("this shell has no cluster from 'fauxbric up'");
        }
        ShellText.requireEval("down");
        String complaints = Background.stop(server);
        System.err.print(complaints);
        System.out.println(": If you can read this, type a plain 'fauxbric down' to restore your shell.");
        System.out.print(System.getenv().getOrDefault(UNDO, ""));
        if (complaints.isEmpty()) {
            return 0;
        }
        System.out.println(ShellText.FAILURE);
        return Main.OWN_FAILURE;
    }
}
