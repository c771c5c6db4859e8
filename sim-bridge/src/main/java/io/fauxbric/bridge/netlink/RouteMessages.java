package io.fauxbric.bridge.netlink;

import io.fauxbric.bridge.abi.Rtnetlink;
import io.fauxbric.bridge.abi.Rtnetlink.RouteInfo;
import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A node's routes and routing rules as netlink messages. */
final class RouteMessages {
    private static final int MAIN_RULE_PRIORITY = 32766;
    private static final int LOOPBACK_INDEX = 1;

    private RouteMessages() {}

    /** The main table, then the local one. */
    static List<Message> tables(Node node, Predicate<IpRoutes.Entry> wanted) {
        return Stream.concat(
                        IpRoutes.routes(node).stream().filter(wanted).map(RouteMessages::subnet),
                        IpRoutes.addresses(node).stream().filter(wanted).map(RouteMessages::local))
                .toList();
    }

    private static Message subnet(IpRoutes.Entry entry) {
        IpPrefix subnet = entry.prefix().network();
        MemorySegment info = info(subnet, Rtnetlink.RT_TABLE_MAIN, Rtnetlink.RTN_UNICAST);
        RouteInfo.FLAGS.set(info, entry.netdev().hasCarrier() ? 0 : Rtnetlink.RTNH_F_LINKDOWN);
        Message message = tableEntry(info, subnet, entry, Rtnetlink.RT_SCOPE_LINK);
        return entry.isIpv4() ? message : message.u32(Rtnetlink.RTA_PRIORITY, Rtnetlink.IP6_RT_PRIO_ADDRCONF);
    }

    private static Message local(IpRoutes.Entry entry) {
        IpPrefix own = entry.isLoopback() ? entry.prefix().network() : host(entry.address());
        return tableEntry(
                info(own, Rtnetlink.RT_TABLE_LOCAL, Rtnetlink.RTN_LOCAL), own, entry, Rtnetlink.RT_SCOPE_HOST);
    }

    private static Message tableEntry(MemorySegment info, IpPrefix destination, IpRoutes.Entry entry, int ipv4Scope) {
        RouteInfo.PROTOCOL.set(info, Rtnetlink.RTPROT_KERNEL);
        RouteInfo.SCOPE.set(info, entry.isIpv4() ? ipv4Scope : Rtnetlink.RT_SCOPE_UNIVERSE);
        Message message = route(info, destination.address(), entry.netdev().index());
        return entry.isIpv4()
                ? message.bytes(Rtnetlink.RTA_PREFSRC, entry.address().getAddress())
                : message;
    }

    /** The answer to {@code ip route get}. */
    static Message lookup(Node node, Request request) {
        Request.Fields fields = request.attributes(RouteInfo.BYTES);
        InetAddress destination =
                IpPrefix.addressOf(fields.bytes(Rtnetlink.RTA_DST).orElse(new byte[4]));
        Optional<IpRoutes.Entry> own = IpRoutes.local(node, destination);
        IpRoutes.Entry entry = own.or(() -> IpRoutes.lookup(
                        node, destination, fields.u32(Rtnetlink.RTA_OIF).orElse(0)))
                .orElseThrow(() -> Errno.ENETUNREACH.because("no route"));
        MemorySegment info = info(
                host(destination),
                Rtnetlink.RT_TABLE_MAIN,
                own.isPresent() ? Rtnetlink.RTN_LOCAL : Rtnetlink.RTN_UNICAST);
        RouteInfo.FLAGS.set(info, entry.isIpv4() ? Rtnetlink.RTM_F_CLONED : 0);
        return route(
                        info,
                        destination,
                        own.isPresent() ? LOOPBACK_INDEX : entry.netdev().index())
                .bytes(Rtnetlink.RTA_PREFSRC, entry.address().getAddress());
    }

    /** The rules that Linux starts with. */
    static List<Message> rules(int family) {
        List<Message> rules = new ArrayList<>();
        for (int each : List.of(Sockets.AF_INET, Sockets.AF_INET6)) {
            if (family == each || family == Sockets.AF_UNSPEC) {
                rules.add(rule(each, Rtnetlink.RT_TABLE_LOCAL, 0));
                rules.add(rule(each, Rtnetlink.RT_TABLE_MAIN, MAIN_RULE_PRIORITY));
                if (each == Sockets.AF_INET) {
                    rules.add(rule(each, Rtnetlink.RT_TABLE_DEFAULT, MAIN_RULE_PRIORITY + 1));
                }
            }
        }
        return rules;
    }

    private static Message rule(int family, int table, int priority) {
        return new Message(Rtnetlink.RTM_NEWRULE)
                .append(info(family, table, Rtnetlink.FR_ACT_TO_TBL))
                .u32(Rtnetlink.FRA_TABLE, table)
                .u32(Rtnetlink.FRA_PRIORITY, priority);
    }

    private static IpPrefix host(InetAddress address) {
        return new IpPrefix(address, address.getAddress().length * Byte.SIZE);
    }

    private static MemorySegment info(IpPrefix destination, int table, int type) {
        MemorySegment info = info(Sockets.family(destination.address()), table, type);
        RouteInfo.DESTINATION_LENGTH.set(info, destination.length());
        return info;
    }

    private static MemorySegment info(int family, int table, int type) {
        MemorySegment info = Struct.zeroed(RouteInfo.BYTES);
        Rtnetlink.FAMILY.set(info, family);
        RouteInfo.TABLE.set(info, table);
        RouteInfo.TYPE.set(info, type);
        return info;
    }

    private static Message route(MemorySegment info, InetAddress destination, int device) {
        return new Message(Rtnetlink.RTM_NEWROUTE)
                .append(info)
                .u32(Rtnetlink.RTA_TABLE, RouteInfo.TABLE.get(info))
                .bytes(Rtnetlink.RTA_DST, destination.getAddress())
                .u32(Rtnetlink.RTA_OIF, device);
    }
}
