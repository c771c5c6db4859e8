package io.fauxbric.bridge.netlink;

import io.fauxbric.bridge.abi.Rtnetlink;
import io.fauxbric.bridge.abi.Rtnetlink.AddressInfo;
import io.fauxbric.bridge.abi.Rtnetlink.LinkInfo;
import io.fauxbric.bridge.abi.Rtnetlink.NeighbourInfo;
import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.core.AddressBook;
import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.sysfs.LinkFacts;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code NETLINK_ROUTE}: a node's interfaces, addresses, routes and neighbours, which programs may only read. */
final class RouteFamily implements Family {
    @Override
    public Optional<List<Message>> dump(Node node, Request request) {
        int family = Rtnetlink.FAMILY.get(request.structure(1));
        Predicate<IpRoutes.Entry> wanted =
                entry -> family == Sockets.AF_UNSPEC || family == Sockets.family(entry.address());
        return switch (request.type()) {
            case Rtnetlink.RTM_GETLINK ->
                Optional.of(node.interfaces().stream().map(RouteFamily::link).toList());
            case Rtnetlink.RTM_GETADDR ->
                Optional.of(IpRoutes.addresses(node).stream()
                        .filter(wanted)
                        .map(RouteFamily::address)
                        .toList());
            case Rtnetlink.RTM_GETROUTE -> Optional.of(RouteMessages.tables(node, wanted));
            case Rtnetlink.RTM_GETRULE -> Optional.of(RouteMessages.rules(family));
            case Rtnetlink.RTM_GETNEIGH ->
                Optional.of(IpRoutes.routes(node).stream()
                        .filter(wanted)
                        .flatMap(RouteFamily::neighbours)
                        .toList());
            default -> Optional.empty();
        };
    }

    @Override
    public Message get(Node node, Request request) {
        if ((request.type() & Rtnetlink.RTNL_KIND_MASK) != Rtnetlink.RTNL_KIND_GET) {
            throw Errno.EPERM.because("only events change a node's network");
        }
        return switch (request.type()) {
            case Rtnetlink.RTM_GETLINK -> link(named(node, request));
            case Rtnetlink.RTM_GETROUTE -> RouteMessages.lookup(node, request);
            default -> throw Errno.EOPNOTSUPP.because("the request is not modelled");
        };
    }

    private static NetInterface named(Node node, Request request) {
        int index = LinkInfo.INDEX.get(request.structure(LinkInfo.BYTES));
        String name =
                request.attributes(LinkInfo.BYTES).text(Rtnetlink.IFLA_IFNAME).orElse("");
        return node.interfaces().stream()
                .filter(netdev ->
                        index > 0 ? netdev.index() == index : netdev.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Errno.ENODEV.because("no such interface"));
    }

    private static Message link(NetInterface netdev) {
        MemorySegment info = Struct.zeroed(LinkInfo.BYTES);
        LinkInfo.TYPE.set(info, LinkFacts.type(netdev));
        LinkInfo.INDEX.set(info, netdev.index());
        LinkInfo.FLAGS.set(info, LinkFacts.flags(netdev));
        int state = netdev.hasCarrier() ? Rtnetlink.IF_OPER_UP : Rtnetlink.IF_OPER_DOWN;
        return new Message(Rtnetlink.RTM_NEWLINK)
                .append(info)
                .text(Rtnetlink.IFLA_IFNAME, netdev.name())
                .u32(Rtnetlink.IFLA_TXQLEN, LinkFacts.queueLength(netdev))
                .u8(
                        Rtnetlink.IFLA_OPERSTATE,
                        netdev.kind() == NetInterface.Kind.LOOPBACK ? Rtnetlink.IF_OPER_UNKNOWN : state)
                .u8(Rtnetlink.IFLA_LINKMODE, 0)
                .u32(Rtnetlink.IFLA_MTU, netdev.mtu())
                .u32(Rtnetlink.IFLA_GROUP, 0)
                .u8(Rtnetlink.IFLA_CARRIER, netdev.hasCarrier() ? 1 : 0)
                .bytes(Rtnetlink.IFLA_ADDRESS, netdev.linkAddress())
                .bytes(Rtnetlink.IFLA_BROADCAST, LinkFacts.broadcast(netdev));
    }

    private static Message address(IpRoutes.Entry entry) {
        MemorySegment info = Struct.zeroed(AddressInfo.BYTES);
        Rtnetlink.FAMILY.set(info, Sockets.family(entry.address()));
        AddressInfo.PREFIX_LENGTH.set(info, entry.prefix().length());
        AddressInfo.FLAGS.set(info, Rtnetlink.IFA_F_PERMANENT);
        int scope = entry.address().isLinkLocalAddress() ? Rtnetlink.RT_SCOPE_LINK : Rtnetlink.RT_SCOPE_UNIVERSE;
        AddressInfo.SCOPE.set(info, entry.isLoopback() ? Rtnetlink.RT_SCOPE_HOST : scope);
        AddressInfo.INDEX.set(info, entry.netdev().index());
        Message message = new Message(Rtnetlink.RTM_NEWADDR)
                .append(info)
                .bytes(Rtnetlink.IFA_ADDRESS, entry.address().getAddress());
        if (entry.isIpv4()) {
            message.bytes(Rtnetlink.IFA_LOCAL, entry.address().getAddress());
            if (!entry.isLoopback()) {
                message.bytes(
                        Rtnetlink.IFA_BROADCAST, entry.prefix().broadcast().getAddress());
            }
            message.text(Rtnetlink.IFA_LABEL, entry.netdev().name());
        }
        return message.u32(Rtnetlink.IFA_CACHEINFO, Rtnetlink.INFINITY_LIFE_TIME, Rtnetlink.INFINITY_LIFE_TIME, 0, 0);
    }

    /** Every peer on the link is known from the start, since no notice would tell a program that one was found. */
    private static Stream<Message> neighbours(IpRoutes.Entry route) {
        NetInterface own = route.netdev();
        AddressBook book = own.node().cluster().addresses();
        return book.all().stream()
                .filter(address -> own.hasCarrier() && route.prefix().contains(address))
                .flatMap(address -> book.owner(address).stream()
                        .filter(peer -> peer.node() != own.node() && peer.kind() == own.kind() && peer.hasCarrier())
                        .map(peer -> neighbour(own, address, peer)));
    }

    private static Message neighbour(NetInterface own, InetAddress address, NetInterface peer) {
        MemorySegment info = Struct.zeroed(NeighbourInfo.BYTES);
        Rtnetlink.FAMILY.set(info, Sockets.family(address));
        NeighbourInfo.INDEX.set(info, own.index());
        NeighbourInfo.STATE.set(info, Rtnetlink.NUD_REACHABLE);
        NeighbourInfo.TYPE.set(info, Rtnetlink.RTN_UNICAST);
        return new Message(Rtnetlink.RTM_NEWNEIGH)
                .append(info)
                .bytes(Rtnetlink.NDA_DST, address.getAddress())
                .bytes(Rtnetlink.NDA_LLADDR, peer.linkAddress());
    }
}
