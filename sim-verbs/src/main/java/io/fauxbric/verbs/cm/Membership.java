package io.fauxbric.verbs.cm;

import io.fauxbric.core.Join;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.SendRequest;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An identifier's place in a multicast group. */
public final class Membership {

    /** The rate of OpenSM's broadcast group, which the others copy: 10 Gb/s. */
    private static final int GROUP_RATE = 3;

    // The first four bytes of an MGID: link-local scope, then a signature (RFC 4391, and IBA 15.2.5.17).
    private static final long IPV4_GROUP = 0xff12_401bL;
    private static final long IPV6_GROUP = 0xff12_601bL;
    private static final long ASSIGNED_GROUP = 0xff12_a01bL;
    private static final long SCOPE_BITS = 0x000f_0000L;
    private static final long ROCE_V1_PREFIX = 0xff0eL << 48;

    private final CmId id;
    private final Attachment local;
    private final Gid group;
    private final Consumer<CmEvent> events;

    /** How to leave, while the subnet administrator knows of it. Ethernet has none: its switches flood. */
    private @Nullable Runnable leave;

    Membership(CmId id, CmAddress address, boolean sendOnly, Consumer<CmEvent> events) {
        this.id = id;
        this.local = id.attached();
        this.events = events;
        this.group = switch (local.transport()) {
            case INFINIBAND -> infinibandGroup(address);
            case ROCE -> roceGroup(address);
            case IWARP -> throw Errno.ENOSYS.because("iWARP has no multicast");
        };
        if (!group.isMulticast()) {
            report(CmEvent.of(CmEvent.Type.MULTICAST_ERROR, Errno.EINVAL));
        } else if (local.transport() == Transport.INFINIBAND) {
            leave = id.host
                    .manager
                    .cluster()
                    .fabric()
                    .manager()
                    .join(new Join(local.port(), group, sendOnly, id.qkey(), local.pkey()), this::answered);
        } else {
            answered(0);
        }
        id.memberships.add(this);
    }

    private void answered(int mlid) {
        if (mlid < 0) {
            report(CmEvent.of(CmEvent.Type.MULTICAST_ERROR, Errno.of(-mlid).orElseThrow()));
            return;
        }
        boolean infiniband = local.transport() == Transport.INFINIBAND;
        int hopLimit = infiniband ? 0 : local.gidType() == GidType.ROCE_V2 ? Paths.IP_HOP_LIMIT : 1;
        report(new CmEvent(
                CmEvent.Type.MULTICAST_JOIN,
                0,
                ConnectionParameters.datagram(SendRequest.Destination.MULTICAST_QP, id.qkey(), PrivateData.NONE),
                new Address(
                        local.port().number(),
                        mlid,
                        0,
                        0,
                        infiniband ? GROUP_RATE : 0,
                        Optional.of(new Address.GlobalRoute(group, local.gidIndex(), hopLimit, 0, 0)))));
    }

    public void leave() {
        id.memberships.remove(this);
        release();
    }

    /** The subnet administrator forgets a port that goes down.  */
    void portFailed() {
        if (leave != null) {
            release();
            report(CmEvent.of(CmEvent.Type.MULTICAST_ERROR, Errno.ENETRESET));
        }
    }

    private void release() {
        if (leave != null) {
            leave.run();
            leave = null;
        }
    }

    private void report(CmEvent event) {
        id.host.manager.later(() -> {
            if (id.memberships.contains(this)) {
                events.accept(event);
            }
        });
    }

    private Gid infinibandGroup(CmAddress address) {
        if (local.port().netdev().isEmpty()) {
            throw Errno.EADDRNOTAVAIL.because("the port has no IPoIB broadcast group to copy");
        }
        if (local.port().state() != PortState.ACTIVE) {
            throw Errno.EADDRNOTAVAIL.because("a port that is down has left the IPoIB broadcast group");
        }
        Gid gid = address.gid();
        if (address.isAny()) {
            return new Gid(ASSIGNED_GROUP << 32 | Gid.LINK_LOCAL_PREFIX >>> 32, id.host.manager.nextUnnamedGroup());
        }
        if (address instanceof CmAddress.Ib || (gid.prefix() >>> 32 | SCOPE_BITS) == (ASSIGNED_GROUP | SCOPE_BITS)) {
            return gid;
        }
        boolean ipv4 = address.family() == CmAddress.Family.IPV4;
        long signature = ipv4 ? IPV4_GROUP : IPV6_GROUP;
        // The UDP port space has groups apart from IPoIB's own.
        long head = id.space() == PortSpace.UDP ? (signature & ~0xffL) | 1 : signature;
        long prefix = head << 32 | (long) local.pkey() << 16;
        return ipv4
                ? new Gid(prefix, gid.interfaceId() & 0x0fff_ffff)
                : new Gid(prefix | (gid.prefix() & 0xffff), gid.interfaceId());
    }

    private Gid roceGroup(CmAddress address) {
        if (address.isZero()) {
            throw Errno.EINVAL.because("nobody assigns groups on Ethernet");
        }
        if (local.netdev().isEmpty()) {
            throw Errno.ENODEV.because("the identifier is bound to no interface");
        }
        boolean routable = local.gidType() == GidType.ROCE_V2;
        if (address.family() == CmAddress.Family.IPV4) {
            if (routable && !address.gid().isMulticast()) {
                throw Errno.EINVAL.because("IGMP joins only multicast addresses");
            }
            return routable
                    ? address.gid()
                    : new Gid(ROCE_V1_PREFIX, address.gid().interfaceId());
        }
        if (routable) {
            throw Errno.ENOTSUPP.because("Linux joins no IPv6 group over RoCE v2");
        }
        return address.gid();
    }
}
