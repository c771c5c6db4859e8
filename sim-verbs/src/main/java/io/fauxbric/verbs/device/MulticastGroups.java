package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.fault.LinkFaults;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which queue pairs are attached to each multicast group. Guarded by the cluster's lock. */
final class MulticastGroups {
    private final Cluster cluster;
    private final Map<Gid, Set<SimQp>> attached = new HashMap<>();

    MulticastGroups(Cluster cluster) {
        this.cluster = cluster;
    }

    void attach(SimQp qp, Gid gid) {
        long here = attachedOn(gid, qp.hca);
        if (here >= qp.hca.get(Attributes.MAX_MCAST_QP_ATTACH)) {
            throw Errno.ENOMEM.because("the group has reached max_mcast_qp_attach");
        }
        if (here == 0) {
            qp.hca.take(Attributes.MAX_MCAST_GRP);
        }
        attached.computeIfAbsent(gid, key -> new LinkedHashSet<>()).add(qp);
    }

    void detach(SimQp qp, Gid gid) {
        attached.computeIfPresent(gid, (key, qps) -> qps.remove(qp) && qps.isEmpty() ? null : qps);
        if (attachedOn(gid, qp.hca) == 0) {
            qp.hca.giveBack(Attributes.MAX_MCAST_GRP);
        }
    }

    /** Sends one packet, and returns the queue pairs that it reaches. */
    List<SimQp> send(Path path, long payload) {
        List<SimQp> listening = attached.getOrDefault(path.destinationGid(), Set.of()).stream()
                .filter(qp -> qp.responder.isListening())
                .toList();
        long bytes = path.wireBytes(1, payload);
        List<AdapterPort> ports = listening.stream().map(SimQp::port).distinct().toList();
        Fabric fabric = cluster.fabric();
        // Ethernet switches flood. InfiniBand's forward by LID, and only to the ports that have joined.
        Set<AdapterPort> reached = new HashSet<>(
                path.port.isRoce()
                        ? fabric.multicast(path.port, ports, bytes)
                        : fabric.multicast(path.port, path.header(), bytes));
        LinkFaults links = cluster.faults().links();
        for (AdapterPort port : ports) {
            if (links.hasLosses() && reached.contains(port) && !links.passes(fabric.route(path.port, port), 1, false)) {
                reached.remove(port);
            }
            path.traced(reached.contains(port) ? port : null, 1, bytes);
        }
        return listening.stream().filter(qp -> reached.contains(qp.port())).toList();
    }

    private long attachedOn(Gid gid, Hca hca) {
        return attached.getOrDefault(gid, Set.of()).stream()
                .filter(qp -> qp.hca == hca)
                .count();
    }
}
