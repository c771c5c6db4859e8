package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Runs real programs on a fresh cluster, for one test. */
final class Shell implements AutoCloseable {
    /** Far above any test's need; it only turns a hang into a failure. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** How a command ended. */
    record Result(String command, int status, String out, String err) {
        /** Its output, once it is known to have succeeded without a word on standard error. */
        String quietOut() {
            assertThat(err).as("standard error of %s", this).isEmpty();
            return successfulOut();
        }

        String successfulOut() {
            assertThat(status).as("status of %s", this).isZero();
            return out;
        }
    }

    private final Bridge bridge;

    Shell(ClusterSpec spec) {
        this.bridge = Bridge.start(spec, 0);
    }

    static Shell pair() {
        return pair(Catalogue.DEFAULT_ADAPTER);
    }

    static Shell pair(String model) {
        return new Shell(ClusterSpec.pair(Catalogue.adapter(model)));
    }

    Bridge bridge() {
        return bridge;
    }

    void apply(String event) {
        bridge.apply(Event.parse(event));
    }

    /** Runs a line of {@code sh} on the default node. Our own C programs are on its path once {@link Programs} has built them. */
    Result run(String line) {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", line);
        builder.environment().merge("PATH", Programs.FOLDER + ":/usr/sbin", (path, ours) -> ours + ":" + path);
        bridge.configure(
                builder.environment(),
                bridge.cluster()
                        .lock()
                        .call(() -> bridge.cluster().defaultNode().name()));
        return run(builder);
    }

    /** Runs a process to its end, on the host unless its environment says otherwise. */
    static Result run(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile("fauxbric-test", ".out");
            Path err = Files.createTempFile("fauxbric-test", ".err");
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                boolean ended = process.waitFor(PATIENCE);
                Result result = new Result(
                        String.join(" ", builder.command()), ended ? process.exitValue() : -1, text(out), text(err));
                assertThat(ended).as("the end of %s", result).isTrue();
                return result;
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        bridge.close();
    }
}
