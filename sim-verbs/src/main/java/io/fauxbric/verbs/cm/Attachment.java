package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.Address;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The port that an identifier is bound to, and the GID and partition that it uses there.
 *
 * @param netdev the interface that led to the port; none for a loopback or {@code AF_IB} address
 */
public record Attachment(
        AdapterPort port, Transport transport, Optional<NetInterface> netdev, Gid gid, GidType gidType, int pkey) {

    /** The port under an interface, if the connection manager can use it with this address. */
    static Optional<Attachment> through(NetInterface netdev, Gid address) {
        return netdev.port()
                .flatMap(port -> Transport.of(port).map(transport -> {
                    Attachment first = first(port, transport);
                    Gid gid = transport == Transport.ROCE ? address : first.gid;
                    return new Attachment(port, transport, Optional.of(netdev), gid, first.gidType, first.pkey);
                }))
                .filter(found -> found.gidIndex() >= 0);
    }

    /** The port with its first GID and P_Key. Linux prefers RoCE v2 wherever the adapter has it. */
    static Attachment first(AdapterPort port, Transport transport) {
        GidTable.Entry entry = port.gids().get(0);
        GidType roce = port.device().model().get(Attributes.ROCE_V2) ? GidType.ROCE_V2 : GidType.ROCE_V1;
        return new Attachment(
                port,
                transport,
                Optional.empty(),
                entry == null ? Gid.ZERO : entry.gid(),
                transport == Transport.ROCE ? roce : GidType.IB,
                transport == Transport.INFINIBAND ? port.pkey(0) | PKeys.FULL_MEMBER : PKeys.DEFAULT);
    }

    Attachment with(GidType type, int partition) {
        return new Attachment(port, transport, netdev, gid, type, partition);
    }

    /** The GID's slot, or -1 once its address has left the interface. */
    int gidIndex() {
        return port.gids().indexOf(gid, gidType);
    }

    /** The slot of a port's key to a partition, a full member's if it has one. */
    static OptionalInt pkeyIndex(AdapterPort port, int pkey) {
        int partition = pkey & ~PKeys.FULL_MEMBER;
        return IntStream.of(partition | PKeys.FULL_MEMBER, partition)
                .flatMap(key -> IntStream.range(0, port.pkeyTableLength())
                        .filter(slot -> partition != 0 && port.pkey(slot) == key))
                .findFirst();
    }

    int pkeyIndex() {
        return transport != Transport.INFINIBAND
                ? 0
                : pkeyIndex(port, pkey).orElseThrow(() -> Errno.ENOENT.because(port + " is not in the partition"));
    }

    /** The address that sends along a path. InfiniBand needs a global route only across a router. */
    Address addressOf(PathRecord path) {
        Optional<Address.GlobalRoute> global = transport == Transport.ROCE || path.hopLimit() > 0
                ? Optional.of(new Address.GlobalRoute(
                        path.destination(), gidIndex(), path.hopLimit(), path.trafficClass(), path.flowLabel()))
                : Optional.empty();
        return new Address(
                port.number(),
                path.destinationLid(),
                path.serviceLevel(),
                path.sourceLid() & ((1 << port.lmc()) - 1),
                path.rate(),
                global);
    }
}
