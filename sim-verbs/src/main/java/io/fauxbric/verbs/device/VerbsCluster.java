package io.fauxbric.verbs.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.VerbsContext;
import java.util.HashMap;
import java.util.Map;

/** The verbs devices of one cluster, each made on first use. */
public final class VerbsCluster {
    private final Cluster cluster;
    private final Map<Adapter, Hca> devices = new HashMap<>();
    private final Map<Node, LockedMemory> lockedInProcess = new HashMap<>();
    private final MulticastGroups multicast;

    public VerbsCluster(Cluster cluster) {
        this.cluster = cluster;
        this.multicast = new MulticastGroups(cluster);
    }

    public Cluster cluster() {
        return cluster;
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
