package io.fauxbric.testkit;

import io.fauxbric.core.base.Numbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process that a test has started. A wait that lasts too long fails with all that the program has printed. */
public final class Program implements AutoCloseable {
    /** Far above a test's need; it only turns a hang into a failure. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final Duration LOOK_AGAIN = Duration.ofMillis(5);

    private final String command;
    private final Path out;
    private final Path err;
    private final Process process;

    private Program(ProcessBuilder builder) throws IOException {
        command = Words.line(builder.command());
        out = Files.createTempFile("fauxbric-test", ".out");
        err = Files.createTempFile("fauxbric-test", ".err");
        // The JDK would look the program up on this process's PATH, and not on the builder's.
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\"", "sh"));
        words.addAll(builder.command());
        try {
            process = builder.command(words)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
        } catch (IOException e) {
            deleteOutput();
            throw e;
        }
        process.getOutputStream().close();
    }

    /** Starts a program on this machine, outside any cluster, such as a compiler. It uses the builder up. */
    public static Program start(ProcessBuilder builder) {
        try {
            return new Program(builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for its end, for up to three minutes. */
    public Outcome await() {
        return await(PATIENCE);
    }

    public Outcome await(Duration limit) {
        try {
            if (!process.waitFor(limit)) {
                throw failure("still runs after " + Numbers.format(limit));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was still running when the test was interrupted");
        }
        return new Outcome(command, process.exitValue(), stdout(), text(err));
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    /** What it has written so far. C buffers its standard output unless it is run under {@code stdbuf -oL}. */
    public String stdout() {
        return text(out);
    }

    /** Waits until its standard output holds this text. */
    public Program awaitOutput(String text) {
        return await("print '" + text + "'", () -> stdout().contains(text));
    }

    /** Waits until it, or a child of it, listens on a TCP port. */
    public Program awaitListening() {
        return await("listen", () -> Listeners.includeAny(family()));
    }

    private Program await(String goal, BooleanSupplier reached) {
        long start = System.nanoTime();
        while (true) {
            boolean alive = process.isAlive();
            if (reached.getAsBoolean()) {
                return this;
            }
            if (!alive
                    || System.nanoTime() - start > PATIENCE.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                throw failure((alive ? "still runs" : "exited with " + process.exitValue()) + ", and did not " + goal);
            }
            LockSupport.parkNanos(LOOK_AGAIN.toNanos());
        }
    }

    /** Kills it and its children, and returns what it had printed. */
    public Outcome kill() {
        family().forEach(ProcessHandle::destroyForcibly);
        return await();
    }

    private List<ProcessHandle> family() {
        return process.isAlive()
                ? Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList()
                : List.of();
    }

    private AssertionError failure(String what) {
        return new AssertionError(command + " " + what + Outcome.printed(stdout(), text(err)));
    }

    private static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void deleteOutput() throws IOException {
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }

    /** Kills it and its children, and forgets what they printed. */
    @Override
    public void close() {
        family().forEach(ProcessHandle::destroyForcibly);
        try {
            deleteOutput();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
