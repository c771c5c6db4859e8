package io.fauxbric.core;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The multicast groups that the built-in subnet manager knows: their LIDs and their members. */
public final class Groups {
    /** IPoIB's broadcast group, which has the first LID. IPoIB's own traffic is not modelled. */
    public static final Gid BROADCAST = new Gid(0xff12_401b_ffff_0000L, 0xffff_ffffL);

    public static final int BROADCAST_LID = 0xc000;

    private static final int LAST_LID = 0xfffe;

    /** A group, which lasts while anybody has joined it. */
    public static final class Group {
        private final Join founder;
        private final int lid;
        private final Map<AdapterPort, Integer> receivers = new LinkedHashMap<>();
        private int senders;
        private @Nullable MulticastTree tree;

        private Group(Join founder, int lid) {
            this.founder = founder;
            this.lid = lid;
        }

        /** The join that made it, whose keys it has. */
        public Join founder() {
            return founder;
        }

        public int lid() {
            return lid;
        }

        public List<AdapterPort> receivers() {
            return List.copyOf(receivers.keySet());
        }
    }

    private final Map<Gid, Group> byGid = new LinkedHashMap<>();
    private final Map<Integer, Group> byLid = new HashMap<>();
    private final BitSet lids = new BitSet(0);

    Groups() {}

    public List<Group> all() {
        return List.copyOf(byGid.values());
    }

    public Optional<Group> find(Gid gid) {
        return Optional.ofNullable(byGid.get(gid));
    }

    /** Returns the group's LID. Joins are counted, and each needs its {@link #leave}. */
    public int join(Join join) {
        Group group = byGid.computeIfAbsent(join.group(), key -> create(join));
        if (join.sendOnly()) {
            group.senders++;
        } else {
            group.receivers.merge(join.port(), 1, Integer::sum);
            group.tree = null;
        }
        return group.lid;
    }

    private Group create(Join founder) {
        int free = founder.group().equals(BROADCAST) ? 0 : lids.nextClearBit(1);
        if (BROADCAST_LID + free > LAST_LID) {
            throw Errno.ENOMEM.because("the subnet has no multicast LID left");
        }
        lids.set(free);
        Group group = new Group(founder, BROADCAST_LID + free);
        byLid.put(group.lid, group);
        return group;
    }

    public void leave(Join join) {
        Group group = byGid.get(join.group());
        if (group == null) {
            return;
        }
        if (join.sendOnly()) {
            group.senders = Math.max(0, group.senders - 1);
        } else {
            group.receivers.computeIfPresent(join.port(), (key, count) -> count == 1 ? null : count - 1);
            group.tree = null;
        }
        if (group.senders == 0 && group.receivers.isEmpty()) {
            byGid.remove(join.group());
            byLid.remove(group.lid);
            lids.clear(group.lid - BROADCAST_LID);
        }
    }

    BitSet exits(Routing routing, String switchName, int lid) {
        Group group = byLid.get(lid);
        if (group == null) {
            return new BitSet();
        }
        if (group.tree == null || !group.tree.isFor(routing)) {
            group.tree = new MulticastTree(routing, group.receivers.keySet());
        }
        return group.tree.exits(switchName);
    }
}
