package io.fauxbric.verbs.cm;

import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A node's IP routes and neighbours, as far as they lead to RDMA ports. */
final class Neighbours {

    /** The interface that packets leave by, and the address that they come from. */
    record Exit(NetInterface netdev, Gid source) {}

    private final Node node;

    Neighbours(Node node) {
        this.node = node;
    }

    /** The port that owns one of the node's own addresses. */
    Attachment attach(CmAddress address) {
        Optional<Attachment> found = address instanceof CmAddress.Ip ip
                ? Attachment.through(holder(ip), ip.gid())
                : nativePorts((CmAddress.Ib) address)
                        .filter(port -> port.gid().equals(address.gid()))
                        .findFirst();
        return found.orElseThrow(() -> Errno.ENODEV.because("no RDMA device has the address"));
    }

    /** The port that stands in for a loopback address: the first active one, or else the first. */
    Attachment loopback(CmAddress.Family family) {
        return ports().filter(port -> family != CmAddress.Family.IB || port.transport() != Transport.IWARP)
                .min(Comparator.comparing(port -> port.port().state() != PortState.ACTIVE))
                .orElseThrow(() -> Errno.ENODEV.because(node + " has no RDMA device"));
    }

    /** The port that has a GID, or else an active one in its subnet. */
    Attachment towards(CmAddress.Ib target) {
        return nativePorts(target)
                .filter(port -> Attachment.pkeyIndex(port.port(), target.pkey()).isPresent())
                .filter(port -> port.gid().equals(target.gid())
                        || (port.gid().prefix() == target.gid().prefix()
                                && port.port().state() == PortState.ACTIVE))
                .min(Comparator.comparing(port -> !port.gid().equals(target.gid())))
                .orElseThrow(() -> Errno.ENODEV.because("no active port is in the subnet and the partition"));
    }

    /** The route to an address, for an identifier that may be bound to an interface already. */
    Exit route(Optional<NetInterface> bound, CmAddress.Ip source, CmAddress.Ip target) {
        if (bound.isPresent()) {
            return new Exit(bound.get(), source.gid());
        }
        InetAddress address = target.gid().address();
        int device = target.isLinkLocal() ? scoped(target).index() : 0;
        return IpRoutes.local(node, address)
                .or(() -> IpRoutes.lookup(node, address, device))
                .filter(entry -> !target.isMapped())
                .map(entry -> new Exit(entry.netdev(), Gid.of(entry.address())))
                .orElseThrow(() -> Errno.ENETUNREACH.because("no route to " + address.getHostAddress()));
    }

    /** What ARP or neighbour discovery learns: the peer's GID on IPoIB, its MAC address otherwise. Nothing if none answers. */
    Optional<Gid> discover(NetInterface netdev, CmAddress.Ip target) {

        if (target.gid().isMulticast()) {
            return Optional.of(target.gid());
        }
        return node.cluster()
                .addresses()
                .owner(target.gid().address())
                .filter(peer -> peer == netdev || reaches(netdev, peer))
                .map(peer -> peer.kind() == NetInterface.Kind.IPOIB
                        ? peer.port().orElseThrow().gid()
                        : new Gid(peer.mac() << Short.SIZE, 0));
    }

    private boolean reaches(NetInterface from, NetInterface to) {
        if (from.port().isEmpty() || to.port().isEmpty()) {
            return from.port().isEmpty() && to.port().isEmpty();
        }
        return node.cluster().fabric().route(from.port().get(), to.port().get()).destination() != null;
    }

    private NetInterface holder(CmAddress.Ip address) {
        if (address.isLinkLocal()) {
            return scoped(address);
        }
        return IpRoutes.local(node, address.gid().address())
                .filter(entry -> !address.isMapped())
                .map(IpRoutes.Entry::netdev)
                .orElseThrow(() -> Errno.EADDRNOTAVAIL.because("the address is not one of " + node + "'s"));
    }

    private NetInterface scoped(CmAddress.Ip address) {
        if (address.scope() == 0) {
            throw Errno.EINVAL.because("a link-local address needs its interface");
        }
        return node.interfaces().stream()
                .filter(netdev -> netdev.index() == address.scope())
                .findFirst()
                .orElseThrow(() -> Errno.ENODEV.because("no interface " + address.scope()));
    }

    private Stream<Attachment> nativePorts(CmAddress.Ib address) {
        return ports().filter(port -> port.transport() == Transport.INFINIBAND)
                .map(port -> port.with(GidType.IB, address.pkey()));
    }

    private Stream<Attachment> ports() {
        return node.adapters().stream()
                .flatMap(adapter -> adapter.ports().stream())
                .flatMap(port -> Transport.of(port).map(transport -> Attachment.first(port, transport)).stream());
    }
}
