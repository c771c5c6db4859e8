package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Groups;
import io.fauxbric.core.Join;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Sa.MemberRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Multicast joins and leaves that programs send to the administrator, and its records of groups (IBA 15.2.5.17). */
final class MemberRecords {
    private static final long ASSIGNED_PREFIX = 0xff12_a01b_fe80_0000L;

    // As in OpenSM's broadcast group: 2048 bytes at 10 Gb/s.
    private static final int IPOIB_QKEY = 0xb1b;
    private static final int MTU = 4;
    private static final int RATE = 3;

    private static final int RECEIVES = MemberRecord.FULL_MEMBER | MemberRecord.NON_MEMBER;

    private record Member(AdapterPort port, Gid group) {}

    private final Groups groups;
    private final Map<Member, Integer> joinStates = new HashMap<>();
    private long lastAssigned;

    MemberRecords(Groups groups) {
        this.groups = groups;
    }

    /** One record for each group, or for each member if the query names a port. */
    Stream<byte[]> find(Query query) {
        boolean byPort = (query.mask & MemberRecord.mask(MemberRecord.PORT_GID)) != 0;
        Stream<byte[]> unused = groups.find(Groups.BROADCAST).isEmpty() && !byPort
                ? Stream.of(record(Groups.BROADCAST, Groups.BROADCAST_LID, IPOIB_QKEY, PKeys.DEFAULT))
                : Stream.empty();
        Stream<byte[]> used = groups.all().stream()
                .flatMap(group -> byPort
                        ? group.receivers().stream().map(port -> record(group, port, MemberRecord.FULL_MEMBER))
                        : Stream.of(record(group)));
        return Stream.concat(unused, used).filter(record -> query.matches(MemberRecord.COMPONENTS, record));
    }

    byte[] join(Query query) {
        AdapterPort port = joiner(query);
        Gid gid = Gid.of(MemberRecord.MGID.getBytes(query.record));
        int asked = MemberRecord.JOIN_STATE.get(query.record);
        if (groups.find(gid).isEmpty() && !gid.equals(Groups.BROADCAST)) {
            if ((query.mask & MemberRecord.TO_CREATE) != MemberRecord.TO_CREATE) {
                throw new Refusal(Sa.INSUFFICIENT_COMPONENTS);
            }
            gid = gid.equals(Gid.ZERO) ? new Gid(ASSIGNED_PREFIX, 1L << 32 | ++lastAssigned) : gid;
            if (!gid.isMulticast() || (asked & (MemberRecord.FULL_MEMBER | MemberRecord.SEND_ONLY_FULL_MEMBER)) == 0) {
                throw new Refusal(Sa.INVALID_REQUEST);
            }
        }
        Member member = new Member(port, gid);
        int state = joinStates.getOrDefault(member, 0) | asked;
        change(member, state, query);
        return record(groups.find(gid).orElseThrow(), port, state);
    }

    byte[] leave(Query query) {
        Member member = new Member(joiner(query), Gid.of(MemberRecord.MGID.getBytes(query.record)));
        int state = joinStates.getOrDefault(member, 0);
        int asked = MemberRecord.JOIN_STATE.get(query.record);
        if ((state & asked) == 0) {
            throw new Refusal(Sa.INVALID_REQUEST);
        }
        byte[] record = record(groups.find(member.group).orElseThrow(), member.port, state & ~asked);
        change(member, state & ~asked, query);
        return record;
    }

    private static AdapterPort joiner(Query query) {
        if ((query.mask & MemberRecord.TO_JOIN) != MemberRecord.TO_JOIN) {
            throw new Refusal(Sa.INSUFFICIENT_COMPONENTS);
        }
        if (query.asker instanceof AdapterPort port
                && MemberRecord.JOIN_STATE.isSet(query.record)
                && port.gid().equals(Gid.of(MemberRecord.PORT_GID.getBytes(query.record)))) {
            return port;
        }
        throw new Refusal(Sa.INVALID_REQUEST);
    }

    /** A port is a member once, however often it asks. Joining comes first, so that the group keeps its LID. */
    private void change(Member member, int state, Query query) {
        if (state != 0) {
            boolean broadcast = member.group.equals(Groups.BROADCAST);
            try {
                groups.join(new Join(
                        member.port,
                        member.group,
                        (state & RECEIVES) == 0,
                        broadcast ? IPOIB_QKEY : MemberRecord.QKEY.get(query.record),
                        broadcast ? PKeys.DEFAULT : MemberRecord.PKEY.get(query.record)));
            } catch (ErrnoException full) {
                throw new Refusal(Sa.NO_RESOURCES);
            }
        }
        Integer before = state == 0 ? joinStates.remove(member) : joinStates.put(member, state);
        if (before != null) {
            groups.leave(new Join(member.port, member.group, (before & RECEIVES) == 0, 0, 0));
        }
    }

    private static byte[] record(Groups.Group group, AdapterPort member, int state) {
        byte[] record = record(group);
        MemberRecord.PORT_GID.setBytes(record, member.gid().bytes());
        MemberRecord.JOIN_STATE.set(record, state);
        return record;
    }

    private static byte[] record(Groups.Group group) {
        return record(
                group.founder().group(),
                group.lid(),
                group.founder().qkey(),
                group.founder().pkey());
    }

    private static byte[] record(Gid gid, int lid, int qkey, int pkey) {
        byte[] record = new byte[MemberRecord.BYTES];
        MemberRecord.MGID.setBytes(record, gid.bytes());
        MemberRecord.MLID.set(record, lid);
        MemberRecord.QKEY.set(record, qkey);
        MemberRecord.PKEY.set(record, pkey);
        MemberRecord.MTU_SELECTOR.set(record, Sa.EXACTLY);
        MemberRecord.MTU.set(record, MTU);
        MemberRecord.RATE_SELECTOR.set(record, Sa.EXACTLY);
        MemberRecord.RATE.set(record, RATE);
        MemberRecord.LIFETIME_SELECTOR.set(record, Sa.EXACTLY);
        MemberRecord.LIFETIME.set(record, Sa.LIFETIME);
        MemberRecord.SCOPE.set(record, gid.prefix() >>> 48);
        return record;
    }
}
