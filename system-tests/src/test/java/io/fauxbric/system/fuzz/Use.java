package io.fauxbric.system.fuzz;

import io.fauxbric.cli.report.Description;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.sysfs.Entry;
import io.fauxbric.sysfs.NodeTree;
import java.time.Duration;

/** Puts a scenario to work, since a reader may let through what breaks the model later. */
final class Use {
    /** A node may have a million files, most of them about its CPUs. */
    private static final int MOST_IN_A_FOLDER = 48;

    private Use() {}

    static void of(Scenario scenario) {
        Cluster cluster = new Cluster(scenario.cluster());
        Node node = cluster.defaultNode();
        EventSchedule events = new EventSchedule(cluster);
        scenario.events().forEach(events::add);
        cluster.clock().advance(Duration.ofDays(1));
        Description.lines(node);
        read(NodeTree.of(node));
    }

    private static void read(Entry entry) {
        switch (entry) {
            case Entry.Directory folder ->
                folder.children().get().values().stream()
                        .limit(MOST_IN_A_FOLDER)
                        .forEach(Use::read);
            case Entry.File file -> {
                try {
                    byte[] _ = file.content().get();
                } catch (ErrnoException _) {
                    // Real files fail too.
                }
            }
            default -> {}
        }
    }
}
