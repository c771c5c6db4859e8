package io.fauxbric.cli;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.bridge.os.CleanUp;
import io.fauxbric.core.Node;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The default cluster, on which {@code demo} and {@code doctor} run real programs and read what they print. */
final class Workbench implements AutoCloseable {
    static final String PORT = "/sys/class/infiniband/mlx5_0/ports/1";
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration RETRY = Duration.ofMillis(20);

    /** How a program ended, and its standard output and error together. */
    record Output(int status, String text) {
        boolean succeeded() {
            return status == 0;
        }
    }

    private final Bridge bridge;
    private final List<Process> started = new CopyOnWriteArrayList<>();
    private final CleanUp cleanUp;

    Workbench() {
        bridge = Bridge.start(Scenarios.load(Scenarios.DEFAULT).cluster(), 0);
        cleanUp = new CleanUp(this::release);
    }

    /** Runs one of our own fixed command lines on node1. */
    Output run(String commandLine) throws IOException {
        return finish(start("node1", List.of(), commandLine));
    }

    /** The same, as under {@code run --mount}. */
    Output runMounted(String commandLine) throws IOException {
        Node node = bridge.cluster().lock().call(bridge.cluster()::defaultNode);
        return finish(start(node.name(), bridge.mountingLauncher(node), commandLine));
    }

    /** Runs a server on node2, and on node1 the same command as its client. */
    Output runAgainstNode2(String commandLine) throws IOException {
        Process server = start("node2", List.of(), commandLine);
        long start = System.nanoTime();
        Output client = run(commandLine + " node2");
        // Nothing tells us when the server has begun to listen.
        while (client.text().contains("Couldn't connect")
                && server.isAlive()
                && System.nanoTime() - start < PATIENCE.toNanos()) {
            LockSupport.parkNanos(RETRY.toNanos());
            client = run(commandLine + " node2");
        }
        if (!client.succeeded()) {
            kill(server.toHandle());
        }
        Output served = finish(server);
        return served.succeeded() ? client : new Output(served.status(), client.text() + served.text());
    }

    @Override
    public void close() {
        cleanUp.close();
    }

    private Process start(String node, List<String> launcher, String commandLine) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(launcher.stream(), Stream.of("/bin/sh", "-c", commandLine))
                                .toList())
                .redirectErrorStream(true);
        bridge.configure(builder.environment(), node);
        Process process = builder.start();
        started.add(process);
        process.getOutputStream().close();
        return process;
    }

    private static Output finish(Process process) throws IOException {
        CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> kill(process.toHandle()));
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Output(process.onExit().join().exitValue(), text);
    }

    private static void kill(ProcessHandle process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private void release() {
        started.forEach(process -> kill(process.toHandle()));
        bridge.close();
    }
}
