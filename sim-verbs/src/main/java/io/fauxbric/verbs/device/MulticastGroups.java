package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.fault.LinkFaults;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which ports have joined each multicast group, and which queue pairs are attached to it. Guarded by the cluster's lock. */
public final class MulticastGroups {
    /** 0xc000 is IPoIB's broadcast group. */
    private static final int FIRST_LID = 0xc001;

    private static final int LIDS = 0xfffe - FIRST_LID + 1;

    private static final class Group {
        final Map<AdapterPort, Integer> joins = new HashMap<>();
        final Set<SimQp> attached = new LinkedHashSet<>();
        int senders;
        int lid;

        boolean hasLid() {
            return !joins.isEmpty() || senders > 0;
        }
    }

    private final Map<Gid, Group> groups = new HashMap<>();
    private final BitSet lids = new BitSet();

    MulticastGroups() {}

    /** Has the switches forward a group's packets to a port, and returns the group's LID. */
    public int join(AdapterPort port, Gid gid) {
        Group group = withLid(gid);
        group.joins.merge(port, 1, Integer::sum);
        return group.lid;
    }

    /** Returns the group's LID and keeps it in use, with nothing forwarded to the sender. */
    public int joinToSend(Gid gid) {
        Group group = withLid(gid);
        group.senders++;
        return group.lid;
    }

    public void stopSending(Gid gid) {
        Group group = Objects.requireNonNull(groups.get(gid));
        group.senders--;
        left(gid, group);
    }

    private Group withLid(Gid gid) {
        Group group = groups.computeIfAbsent(gid, key -> new Group());
        if (!group.hasLid()) {
            int free = lids.nextClearBit(0);
            if (free >= LIDS) {
                throw Errno.ENOMEM.because("the subnet has no multicast LID left");
            }
            lids.set(free);
            group.lid = FIRST_LID + free;
        }
        return group;
    }

    public void leave(AdapterPort port, Gid gid) {
        Group group = groups.get(gid);
        if (group != null && group.joins.containsKey(port)) {
            group.joins.computeIfPresent(port, (key, count) -> count == 1 ? null : count - 1);
            left(gid, group);
        }
    }

    private void left(Gid gid, Group group) {
        if (!group.hasLid()) {
            lids.clear(group.lid - FIRST_LID);
        }
        forgetIfEmpty(gid, group);
    }

    void attach(SimQp qp, Gid gid) {
        Group known = groups.get(gid);
        long here = known == null ? 0 : attachedOn(known, qp.hca);
        if (here >= qp.hca.get(Attributes.MAX_MCAST_QP_ATTACH)) {
            throw Errno.ENOMEM.because("the group has reached max_mcast_qp_attach");
        }
        if (here == 0) {
            qp.hca.take(Attributes.MAX_MCAST_GRP);
        }
        groups.computeIfAbsent(gid, key -> new Group()).attached.add(qp);
    }

    void detach(SimQp qp, Gid gid) {
        Group group = Objects.requireNonNull(groups.get(gid));
        group.attached.remove(qp);
        if (attachedOn(group, qp.hca) == 0) {
            qp.hca.giveBack(Attributes.MAX_MCAST_GRP);
        }
        forgetIfEmpty(gid, group);
    }

    /** Sends one packet, and returns the queue pairs that it reaches. */
    List<SimQp> send(Path path, long payload) {
        Group group = groups.getOrDefault(path.destinationGid(), new Group());
        List<SimQp> listening =
                group.attached.stream().filter(qp -> qp.responder.isListening()).toList();
        // Ethernet switches flood. InfiniBand's forward by LID, and only to the ports that have joined.
        List<AdapterPort> members = listening.stream()
                .map(SimQp::port)
                .distinct()
                .filter(port -> port == path.port
                        || port.isRoce()
                        || (group.joins.containsKey(port) && group.lid == path.address.lid()))
                .toList();
        Set<AdapterPort> reached = new HashSet<>(
                path.port.device().node().cluster().fabric().multicast(path.port, members, path.wireBytes(1, payload)));
        Cluster cluster = path.port.device().node().cluster();
        LinkFaults links = cluster.faults().links();
        for (AdapterPort member : members) {
            if (links.hasLosses() && !links.passes(cluster.fabric().route(path.port, member), 1, false)) {
                reached.remove(member);
            }
            path.traced(reached.contains(member) ? member : null, 1, path.wireBytes(1, payload));
        }
        return listening.stream().filter(qp -> reached.contains(qp.port())).toList();
    }

    private static long attachedOn(Group group, Hca hca) {
        return group.attached.stream().filter(qp -> qp.hca == hca).count();
    }

    private void forgetIfEmpty(Gid gid, Group group) {
        if (!group.hasLid() && group.attached.isEmpty()) {
            groups.remove(gid);
        }
    }
}
