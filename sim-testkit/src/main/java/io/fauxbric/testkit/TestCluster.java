package io.fauxbric.testkit;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Node;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.gni.Ugni;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.verbs.VerbsContext;
import io.fauxbric.verbs.device.VerbsCluster;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running cluster that belongs to one test. It is plain Java objects on virtual time, until the first program is run on
 * it: that starts a server, and makes its time real. Any thread may use it.
 */
public final class TestCluster implements AutoCloseable {
    private final ClusterPlan plan;
    private final Cluster model;
    private final VerbsCluster verbs;
    private final GniCluster gni;
    private final EventSchedule events;
    private final Map<String, TestNode> nodes = new ConcurrentHashMap<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final List<Throwable> problems = new ArrayList<>();
    private @Nullable Bridge bridge;
    private boolean closed;
    private boolean failed;

    TestCluster(ClusterPlan plan) {
        this.plan = plan;
        this.model = new Cluster(plan.spec(), Clock.virtual(), plan.seed());
        this.verbs = new VerbsCluster(model);
        this.gni = new GniCluster(model);
        this.events = new EventSchedule(model);
        verbs.enforce(plan.scrutiny().rules());
        verbs.take(plan.scrutiny().freedoms());
        // As in a run, what has no trigger is not counted by the triggers.
        plan.events().stream()
                .sorted(Comparator.comparing(event -> !(event.trigger() instanceof Trigger.Now)))
                .forEach(events::add);
    }

    /** Starts a fresh cluster from what {@link ClusterPlan#of(String...)} takes. */
    public static TestCluster start(String... sources) {
        return ClusterPlan.of(sources).start();
    }

    public ClusterPlan plan() {
        return plan;
    }

    /** The first node that has an adapter. */
    public TestNode node() {
        return node(inspect(cluster -> cluster.defaultNode().name()));
    }

    public TestNode node(String name) {
        Node node = inspect(cluster -> cluster.node(name));
        return nodes.computeIfAbsent(name, _ -> new TestNode(this, node));
    }

    /** Opens an adapter, named as {@code node1/mlx5_0}, for verbs in this process. */
    public VerbsContext open(String adapter) {
        return inspect(cluster -> verbs.open(cluster.adapter(adapter)));
    }

    Ugni ugni(String node) {
        return inspect(_ -> gni.open(node));
    }

    /** Applies an event now, or starts to wait for its trigger. It must fire before the cluster is closed. */
    public void apply(String event) {
        Event parsed = Event.parse(event);
        change(_ -> events.add(parsed));
    }

    /** The time since the cluster started. */
    public Duration time() {
        return Duration.ofNanos(inspect(cluster -> cluster.clock().nanos()));
    }

    /** Moves time forward without waiting, and lets everything happen that is due meanwhile. */
    public void advance(Duration duration) {
        change(cluster -> cluster.clock().advance(duration));
    }

    /** A counter of a port that is named as {@code node1/mlx5_0/1} or {@code switch1/7}. */
    public long counter(String port, Counter counter) {
        return inspect(cluster -> cluster.port(port).counters().get(counter));
    }

    /** The events that have fired, in order. */
    public List<Event> fired() {
        return model.lock().call(events::fired);
    }

    /** Starts to record every call, packet, completion and event. The supplier gives those so far. */
    public Supplier<List<TraceEntry>> record() {
        List<TraceEntry> entries = new ArrayList<>();
        change(cluster -> cluster.trace().listen(entries::add));
        return () -> model.lock().call(() -> List.copyOf(entries));
    }

    /** Reads the model itself, with its lock held. */
    public <T> T inspect(Function<Cluster, T> reader) {
        return model.lock().call(() -> {
            if (closed) {
                throw new IllegalStateException("the cluster has been closed");
            }
            return reader.apply(model);
        });
    }

    /** Changes the model itself, with its lock held. */
    public void change(Consumer<Cluster> changer) {
        boolean _ = inspect(cluster -> {
            changer.accept(cluster);
            return true;
        });
    }

    /** Runs {@code action} when the cluster is closed, before those that were added earlier. */
    public void onClose(Runnable action) {
        change(_ -> closers.push(action));
    }

    /** Fails the test when the cluster is closed, for a problem that arose on another thread. */
    public void failLater(Throwable problem) {
        model.lock().run(() -> problems.add(problem));
    }

    /** The server behind its programs, for code that starts processes by itself. It is started on first use. */
    public synchronized Bridge bridge() {
        if (bridge == null) {
            Bridge started = inspect(_ -> Bridge.attach(verbs, events));
            onClose(() -> {
                // Among them are those that a shell left in the background.
                started.processes().forEach(ProcessHandle::destroyForcibly);
                started.close();
            });
            bridge = started;
        }
        return bridge;
    }

    /** The seed, the events that fired and that did not, the last device calls, and how to get this cluster again. */
    public String report() {
        return model.lock()
                .call(() -> "seed " + plan.seed()
                        + section("events that fired", events.fired())
                        + section("events that did not fire", events.waiting())
                        + section("last device calls", model.trace().last())
                        + "\nfrom a shell: " + plan.commandLine());
    }

    private static String section(String title, List<?> items) {
        return items.isEmpty()
                ? ""
                : items.stream().map(item -> "\n    " + item).collect(Collectors.joining("", "\n" + title + ":", ""));
    }

    /**
     * Adds the {@link #report} to the failure that ends a test. Its events then need not fire.
     *
     * @param rerun how to run the test again, or empty
     */
    public void explain(Throwable failure, String rerun) {
        model.lock().run(() -> failed = true);
        failure.addSuppressed(new ClusterReport(report() + (rerun.isEmpty() ? "" : "\nthis test again: " + rerun)));
    }

    /**
     * Ends its programs and frees everything.
     *
     * @throws AssertionError if an event never fired: a test whose fault never happened has not tested it
     */
    @Override
    public void close() {
        List<Runnable> actions = model.lock().call(() -> {
            List<Runnable> left = new ArrayList<>(closers);
            closers.clear();
            if (!closed) {
                // Judged first, as ending the programs makes calls of its own.
                left.add(verdict());
            }
            closed = true;
            return left;
        });
        runAll(actions.iterator());
    }

    /** One that throws must not leave the server and its programs running. */
    private static void runAll(Iterator<Runnable> actions) {
        while (actions.hasNext()) {
            try {
                actions.next().run();
            } catch (RuntimeException | AssertionError first) {
                try {
                    runAll(actions);
                } catch (RuntimeException | AssertionError later) {
                    first.addSuppressed(later);
                }
                throw first;
            }
        }
    }

    @Override
    public String toString() {
        return "a test cluster";
    }

    private Runnable verdict() {
        List<String> missed = failed
                ? List.of()
                : Stream.concat(
                                events.missed("the test ended first", plan.possibleEvents()).stream(),
                                verbs.misuses().stream().map(TraceEntry.Misuse::message))
                        .toList();
        if (missed.isEmpty() && problems.isEmpty()) {
            return () -> {};
        }
        AssertionError error = new AssertionError(
                Stream.concat(problems.stream().map(Throwable::toString), missed.stream())
                                .collect(Collectors.joining("\n"))
                        + "\n" + report(),
                problems.isEmpty() ? null : problems.getFirst());
        return () -> {
            throw error;
        };
    }
}
