package io.fauxbric.cli.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the user's command, passes signals on to it, and ends whatever it leaves running. */
public final class Supervisor {
    /** Time for a {@code tee} or a server that is already on its way out. */
    private static final Duration TO_FINISH = Duration.ofMillis(200);

    private static final Duration TO_OBEY_SIGNAL = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(5);

    /** Children from before the launcher's {@code exec}, such as the {@code tee} of {@code > >(tee log)}. */
    private final List<ProcessHandle> bystanders = children();

    private int child;
    private @Nullable Signal early;

    private Supervisor() {}

    /** From now on, signals go to the command and do not end this process. */
    public static Supervisor takeOverSignals() {
        Supervisor supervisor = new Supervisor();
        Posix.adoptOrphans();
        Posix.setDisposition(Signal.CHLD, Posix.SIG_DFL);
        for (Signal signal : List.of(Signal.HUP, Signal.INT, Signal.TERM, Signal.USR1)) {
            signal.handle(() -> supervisor.forward(signal));
        }
        // A handler reverts to the default in the command, but being ignored is inherited.
        for (Signal signal : List.of(Signal.QUIT, Signal.PIPE, Signal.XFSZ)) {
            if (Inherited.ignored(signal)) {
                Posix.setDisposition(signal, Posix.SIG_IGN);
            }
        }
        return supervisor;
    }

    /** Runs the launcher on the command, which must be this process's last arguments, and returns its status. */
    public int run(List<String> launcher, List<String> command, Map<String, String> environment) throws IOException {
        int pid;
        synchronized (this) {
            if (early != null) {
                return 128 + early.number();
            }
            List<byte[]> arguments = Stream.concat(
                            launcher.stream().map(word -> word.getBytes(StandardCharsets.UTF_8)),
                            Inherited.lastArguments(command.size()).stream())
                    .toList();
            pid = Posix.spawn(arguments, Inherited.encode(environment), Inherited.ownDescriptors());
            child = pid;
        }
        // The cluster holds descriptors for every process. The command has kept the user's limit.
        Posix.raiseDescriptorLimit();
        // The terminal sends Ctrl-\ to the command itself, and the JVM would answer it with a thread dump.
        Posix.setDisposition(Signal.QUIT, Posix.SIG_IGN);
        Posix.Exit exit;
        do {
            exit = Posix.waitForAny(0);
        } while (exit.pid() != pid);
        synchronized (this) {
            child = 0;
        }
        return exit.status();
    }

    /** Ends the command's descendants, gently first. One that became another user may be beyond reach. */
    public void endStragglers() {
        if (awaitStragglers(TO_FINISH, _ -> {})) {
            return;
        }
        stragglers().stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.descendants()))
                .toList()
                .forEach(ProcessHandle::destroy);
        if (!awaitStragglers(TO_OBEY_SIGNAL, _ -> {})) {
            awaitStragglers(TO_OBEY_SIGNAL, ProcessHandle::destroyForcibly);
        }
    }

    private synchronized void forward(Signal signal) {
        if (child == 0) {
            early = signal;
        } else if (signal != Signal.INT || !Posix.inForegroundWith(child)) {
            // The terminal has already sent Ctrl-C to the command, and many programs take a second as "skip clean-up".
            Posix.kill(child, signal);
        }
    }

    private boolean awaitStragglers(Duration limit, Consumer<ProcessHandle> urge) {
        long start = System.nanoTime();
        for (List<ProcessHandle> left = stragglers(); !left.isEmpty(); left = stragglers()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            left.forEach(urge);
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }

    private List<ProcessHandle> stragglers() {
        return children().stream().filter(each -> !bystanders.contains(each)).toList();
    }

    /** The children that still run. Asking the kernel first spares the usual run a walk through /proc. */
    private static List<ProcessHandle> children() {
        int pid;
        do {
            pid = Posix.waitForAny(Posix.WNOHANG).pid();
        } while (pid > 0);
        return pid < 0 ? List.of() : ProcessHandle.current().children().toList();
    }
}
