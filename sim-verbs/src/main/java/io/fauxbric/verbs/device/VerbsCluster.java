package io.fauxbric.verbs.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import io.fauxbric.verbs.VerbsContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The verbs devices of one cluster, each made on first use. */
public final class VerbsCluster {
    private final Cluster cluster;
    private final Map<Adapter, Hca> devices = new HashMap<>();
    private final Map<Node, LockedMemory> lockedInProcess = new HashMap<>();
    private final MulticastGroups multicast;
    private final List<TraceEntry.Misuse> misuses = new ArrayList<>(0);
    private Set<Rule> rules = Set.of();
    private Set<Freedom> freedoms = Set.of();

    public VerbsCluster(Cluster cluster) {
        this.cluster = cluster;
        this.multicast = new MulticastGroups(cluster);
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Holds the contexts that are opened from now on to these rules. Each misuse is traced, and kept for {@link #misuses}. */
    public void enforce(Set<Rule> wanted) {
        cluster.lock().run(() -> {
            if (rules.isEmpty() && !wanted.isEmpty()) {
                cluster.trace().watch(Set.of(Verb.POLL_CQ));
            }
            rules = Set.copyOf(wanted);
        });
    }

    /** Has the queue pairs that are made from now on take these freedoms, as the cluster's seed decides. */
    public void take(Set<Freedom> wanted) {
        cluster.lock().run(() -> freedoms = Set.copyOf(wanted));
    }

    /** The rules that have been broken so far, oldest first. */
    public List<TraceEntry.Misuse> misuses() {
        return cluster.lock().call(() -> List.copyOf(misuses));
    }

    Set<Rule> rules() {
        return rules;
    }

    void found(TraceEntry.Misuse misuse) {
        misuses.add(misuse);
        cluster.trace().add(misuse);
    }

    @Nullable
    Chaos chaos(Adapter adapter, int qp) {
        return freedoms.isEmpty() ? null : new Chaos(freedoms, cluster.faults().chance("chaos " + qp + " " + adapter));
    }

    /** Opens an adapter for Java code in this process, which counts as one process on each node. */
    public VerbsContext open(Adapter adapter) {
        return cluster.lock()
                .call(() -> open(
                        adapter,
                        new InProcessDoor(lockedInProcess.computeIfAbsent(
                                adapter.node(),
                                node -> new LockedMemory(() -> node.spec().memlockBytes())))));
    }

    /** This and the methods below need the cluster's lock. */
    public SimContext open(Adapter adapter, Door door) {
        if (!adapter.isPresent()) {
            throw Errno.ENODEV.because(adapter + " has been removed");
        }
        Hca hca = device(adapter);
        return hca.calls.call(Verb.OPEN_DEVICE, 0, null, () -> new SimContext(hca, door));
    }

    public Hca device(Adapter adapter) {
        return devices.computeIfAbsent(adapter, key -> new Hca(this, adapter));
    }

    MulticastGroups multicast() {
        return multicast;
    }
}
