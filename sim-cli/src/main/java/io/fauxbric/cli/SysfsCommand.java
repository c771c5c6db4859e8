package io.fauxbric.cli;

import io.fauxbric.checks.Progress;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.core.time.Clock;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "sysfs", description = "Write a node's tree to DIR/sys and DIR/proc.", sortOptions = false)
final class SysfsCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions options = new ClusterOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "Made if need be; nothing in it is overwritten.")
    Path output = Path.of("");

    @Mixin
    EventOptions events = new EventOptions();

    @Option(names = "--at", paramLabel = "TIME", description = "Write the tree as it is after that long. Default: 0s.")
    String at = "0s";

    @Option(names = "--follow", description = "Then keep it current, in real time, until the last event.")
    boolean follow;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Duration start = Numbers.duration(at);
        Scenario scenario = options.scenarioOfItsOwn();
        Cluster cluster = new Cluster(scenario.cluster());
        Node node = options.node(cluster);
        EventSchedule schedule = new EventSchedule(cluster);
        List<Event> asked = events.asked();
        events.after(scenario).forEach(schedule::add);
        TreeMirror mirror;
        try (var _ = Progress.of("writing")) {
            cluster.clock().advance(start);
            mirror = TreeMirror.write(NodeTree.of(node), output);
        }
        if (follow) {
            follow(cluster.clock(), node, mirror);
        }
        // A scenario's later events are not wanted in a snapshot, but one on the command line must have been meant.
        List<String> missed = new ArrayList<>(schedule.failures());
        schedule.waiting().stream()
                .filter(event -> follow || (asked.contains(event) && start.isZero()))
                .forEach(event -> missed.add("event '" + event + "' never fired: "
                        + (event.trigger() instanceof Trigger.At && !follow
                                ? "add --at or --follow"
                                : "no program runs on a written tree")));
        Messages.complain(missed);
        return missed.isEmpty() ? 0 : Main.OWN_FAILURE;
    }

    /** Events that fall due while the tree is being changed go into the next change together. */
    private static void follow(Clock clock, Node node, TreeMirror mirror) throws IOException, InterruptedException {
        long origin = System.nanoTime() - clock.nanos();
        while (clock.nextDeadlineNanos() != Clock.NEVER) {
            TimeUnit.NANOSECONDS.sleep(clock.nextDeadlineNanos() - (System.nanoTime() - origin));
            clock.advance(Duration.ofNanos(System.nanoTime() - origin - clock.nanos()));
            mirror.update(NodeTree.of(node));
        }
    }
}
