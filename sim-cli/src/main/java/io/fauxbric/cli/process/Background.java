package io.fauxbric.cli.process;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.base.Numbers;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Runs this same command again as a server that outlives it. */
public final class Background {
    private Background() {}

    public static Path launcher() {
        try {
            return Path.of(System.getenv().getOrDefault("FAUXBRIC_BUILD", ""), "bin/fauxbric")
                    .toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts this JVM's command line with one more argument, passes on what it reports, and says whether it is up. */
    public static boolean startCopy(String argument) throws IOException {
        List<String> command = new ArrayList<>(Inherited.commandLine());
        command.add(argument);
        Process copy = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return copy.getInputStream().transferTo(System.out) > 0;
    }

    /** In the copy: leaves the terminal's signals behind, and returns what opens when it is told to stop. */
    public static CountDownLatch leaveSession() {
        Posix.newSession();
        Posix.raiseDescriptorLimit();
        return stopSignal();
    }

    /** From now on, a signal that would end this process opens the latch instead. */
    public static CountDownLatch stopSignal() {
        CountDownLatch stop = new CountDownLatch(1);
        Stream.of(Signal.HUP, Signal.INT, Signal.TERM).forEach(signal -> signal.handle(stop::countDown));
        return stop;
    }

    /**
     * In the copy: prints its report, and lets go of the streams, since whoever reads them waits for their end. Later errors are kept for {@link #stop}.
     */
    public static void reportReady(String report) {
        System.out.print(report);
        System.out.flush();
        Posix.replace(1, Linux.open("/dev/null", Linux.O_RDWR));
        Posix.replace(2, Posix.namelessFile());
    }

    /** A process's id may be used again, but not with the same start time. */
    public static String identify(ProcessHandle process) {
        return process.pid() + "@" + startTicks(process.pid());
    }

    /** Stops the process that {@link #identify} named, if it still runs, and returns the errors that it has kept. */
    public static String stop(String identity) throws IOException {
        ProcessHandle process =
                ProcessHandle.of(Numbers.unsigned(identity.split("@", -1)[0])).orElse(null);
        if (process == null || !identify(process).equals(identity)) {
            return "";
        }
        try (InputStream errors = Files.newInputStream(Path.of("/proc/" + process.pid() + "/fd/2"))) {
            process.destroy();
            while (identify(process).equals(identity)) {
                LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            }
            return new String(errors.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Empty once the process has ended, even if nobody has collected it. */
    private static String startTicks(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
            String[] fromState = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return fromState[0].equals("Z") ? "" : fromState[19];
        } catch (IOException gone) {
            return "";
        }
    }
}
