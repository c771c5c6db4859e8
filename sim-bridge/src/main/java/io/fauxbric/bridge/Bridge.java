package io.fauxbric.bridge;

import io.fauxbric.bridge.os.Platform;
import io.fauxbric.bridge.paths.SysfsMount;
import io.fauxbric.bridge.server.Control;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.FileErrors;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.device.VerbsCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A cluster that real programs can join. A process is on one of its nodes when its environment has been through {@link
 * #configure}, and so are its children.
 */
public final class Bridge implements AutoCloseable {
    public static final String SERVER_VARIABLE = "FAUXBRIC_SERVER";
    private static final String NODE_VARIABLE = "FAUXBRIC_NODE";

    private final Ticker ticker = new Ticker();
    private final RunFolder folder;
    private final String name;
    private final Cluster cluster;
    private final VerbsCluster verbs;
    private final EventSchedule events;
    private final Server server;
    private final Services services;
    private final AtomicInteger mounts = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();

    private Bridge(VerbsCluster verbs, EventSchedule events) throws IOException {
        folder = new RunFolder();
        name = folder.path().getFileName().toString();
        cluster = verbs.cluster();
        this.verbs = verbs;
        this.events = events;
        server = new Server(cluster, name, events::add);
        services = new Services(server, verbs, folder.path());
        ticker.start(cluster.lock(), cluster.clock());
        server.start();
    }

    public static Bridge start(ClusterSpec spec, long seed) {
        Cluster cluster = new Cluster(spec, Clock.virtual(), seed);
        return attach(new VerbsCluster(cluster), new EventSchedule(cluster));
    }

    /** Lets programs join a cluster that Java code may already be using. Its time is real from now on. */
    public static Bridge attach(VerbsCluster verbs, EventSchedule events) {
        Platform.require();
        try {
            return new Bridge(verbs, events);
        } catch (IOException e) {
            throw new InputException("cannot make the run's temporary folder (" + FileErrors.describe(e)
                    + "); set TMPDIR to a folder that you can write to");
        }
    }

    /** The running model. Hold its lock while using it. */
    public Cluster cluster() {
        return cluster;
    }

    public VerbsCluster verbs() {
        return verbs;
    }

    /** The events so far. Hold the cluster's lock while using it. */
    public EventSchedule events() {
        return events;
    }

    /** The processes that have called on the cluster and still run. */
    public List<ProcessHandle> processes() {
        return cluster.lock().call(server::pids).stream()
                .flatMap(pid -> ProcessHandle.of(pid).stream())
                .toList();
    }

    /** Applies an event, or starts to wait for its trigger. */
    public void apply(Event event) {
        cluster.lock().run(() -> events.add(event));
    }

    /** Changes a new process's environment so that it starts on this node. */
    public void configure(Map<String, String> environment, String node) {
        environment.put(
                NODE_VARIABLE, cluster.lock().call(() -> cluster.node(node).name()));
        environment.put(SERVER_VARIABLE, name);
        // The shim of a run that this one was started in makes way; the user's own libraries stay.
        Stream<String> others = Pattern.compile("[ :]")
                .splitAsStream(environment.getOrDefault("LD_PRELOAD", ""))
                .filter(library -> !library.isEmpty()
                        && !library.endsWith("/" + folder.shim().getFileName()));
        environment.put(
                "LD_PRELOAD",
                Stream.concat(others, Stream.of(folder.shim().toString())).collect(Collectors.joining(":")));
        services.configure(environment);
    }

    /**
     * The words to put before a command, in a configured environment, so that the user is told if it bypasses the shim.
     * A command that cannot be started ends with a shell's status.
     */
    public List<String> launcher() {
        return launcher("");
    }

    /** As {@link #launcher()}, and the command has the live tree mounted at {@code /sys}, so it needs no shim. */
    public List<String> mountingLauncher(Node node) {
        String socket = name + "-sys" + mounts.incrementAndGet();
        services.add(new SysfsMount(socket, node, NODE_VARIABLE));
        return launcher(socket);
    }

    /** See {@code launch.c}. The script runs only if the shim did not take the shell over. */
    private static List<String> launcher(String mountSocket) {
        return List.of(
                "/bin/sh",
                "-c",
                "echo \"fauxbric: the shim did not load; try 'fauxbric doctor'\" >&2; exit 125",
                "fauxbric-launch",
                mountSocket);
    }

    /** The first program that bypassed the shim, gave no sign of looking for a device, and so drew no message. */
    public Optional<Path> bypassingProgram() throws IOException {
        return folder.bypassingProgram();
    }

    /** Applies an event to the cluster that a process with this environment is in. */
    public static void control(Map<String, String> environment, String event) {
        Event parsed = Event.parse(event);
        String server = environment.getOrDefault(SERVER_VARIABLE, "");
        if (server.isEmpty()) {
            throw new InputException("this process is in no cluster; use it inside 'fauxbric run -- COMMAND'");
        }
        Control.send(server, parsed);
    }

    /** Stops the cluster and removes its files. Programs that still run get errors from their devices. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (folder;
                    services;
                    ticker) {
                server.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
