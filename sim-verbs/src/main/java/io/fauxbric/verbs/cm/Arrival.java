package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.QpType;
import java.util.List;
import java.util.Optional;

/** A request as the node that it reached sees it: the addresses of the identifier that will answer it. */
record Arrival(
        CmAddress source, CmAddress destination, Attachment attachment, Gid neighbour, Optional<PathRecord> path) {
    /** {@code struct cma_hdr}, which carries the IP addresses in front of a request's private data. */
    private static final int IP_HEADER_BYTES = 36;

    /** The private data that a program can put in a request's field of this size. */
    static int privateRoom(CmId sender, int fieldBytes) {
        return sender.source() instanceof CmAddress.Ib ? fieldBytes : fieldBytes - IP_HEADER_BYTES;
    }

    /** Nothing if the port drops it, or its addresses are not ones that the port's interface would take. */
    static Optional<Arrival> of(CmId sender, AdapterPort port, Optional<PathRecord> back) {
        Attachment from = sender.attached();
        if (!Transport.of(port).equals(Optional.of(from.transport()))) {
            return Optional.empty();
        }
        Attachment bare = Attachment.first(port, from.transport()).with(from.gidType(), from.pkey());
        if (sender.destination() instanceof CmAddress.Ib target) {
            return Optional.of(new Arrival(
                    new CmAddress.Ib(bare.gid(), from.pkey(), 0, target.serviceId(), -1),
                    new CmAddress.Ib(from.gid(), from.pkey(), 0, 0, 0),
                    bare,
                    from.gid(),
                    back));
        }
        CmAddress.Ip target = (CmAddress.Ip) sender.destination();
        CmAddress.Ip origin = (CmAddress.Ip) sender.source();
        int index = port.netdev().map(NetInterface::index).orElse(0);
        // Linux refuses loopback addresses that come in through an interface.
        Optional<Attachment> local = port.netdev().isEmpty()
                ? Optional.of(bare)
                : port.netdev()
                        .filter(netdev -> !target.isAny() && !origin.isAny())
                        .flatMap(netdev -> Attachment.through(netdev, target.gid()))
                        .map(found -> found.with(from.gidType(), from.pkey()));
        return local.map(
                found -> new Arrival(target.onInterface(index), origin.onInterface(index), found, from.gid(), back));
    }

    Optional<CmId> listener(List<CmId> candidates, Optional<QpType> qpType) {
        return candidates.stream()
                .filter(id -> id.takes(source, attachment))
                .findFirst()
                .filter(id -> id.qpType().equals(qpType));
    }
}
