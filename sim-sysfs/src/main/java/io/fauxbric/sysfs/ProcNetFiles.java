package io.fauxbric.sysfs;

import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.IpPrefix;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of interfaces, routes and IPv6 addresses in {@code /proc/net}. */
final class ProcNetFiles {
    private static final int ROUTE_LINE_WIDTH = 127;
    /** The destination and mask of a route that has no gateway. */
    private static final Pattern LINK_ROUTE =
            Pattern.compile("\\t([0-9A-F]{8})\\t0{8}\\t(?:\\w+\\t){4}([0-9A-F]{8})\\t");

    private ProcNetFiles() {}

    static void add(Folder root, Node node) {
        root.dir("proc/net")
                .live("dev", () -> devices(node))
                .live("route", () -> routes(node))
                .live("if_inet6", () -> ipv6Addresses(node));
    }

    private static String devices(Node node) {
        String heading = "Inter-|   Receive                                                |  Transmit\n"
                + " face |bytes    packets errs drop fifo frame compressed multicast"
                + "|bytes    packets errs drop fifo colls carrier compressed\n";
        String counters = IntStream.of(8, 8, 5, 5, 5, 6, 11, 10, 9, 8, 5, 5, 5, 6, 8, 11)
                .mapToObj(width -> " ".repeat(width - 1) + 0)
                .collect(Collectors.joining());
        return node.interfaces().stream()
                .map(netdev -> "%6s:%s".formatted(netdev.name(), counters))
                .collect(Collectors.joining("\n", heading, ""));
    }

    private static String routes(Node node) {
        Stream<String> rows = IpRoutes.routes(node).stream()
                .filter(IpRoutes.Entry::isIpv4)
                .map(route -> "%s\t%08X\t00000000\t0001\t0\t0\t0\t%08X\t0\t0\t0"
                        .formatted(
                                route.netdev().name(),
                                word(route.prefix().network().address()),
                                word(route.prefix().netmask())));
        return Stream.concat(
                        Stream.of(
                                "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT"),
                        rows)
                .map(line -> line + " ".repeat(ROUTE_LINE_WIDTH - line.length()))
                .collect(Collectors.joining("\n"));
    }

    /** The subnets that the text of {@code /proc/net/route} puts on a link. */
    static Stream<IpPrefix> subnets(String routes) {
        return LINK_ROUTE
                .matcher(routes)
                .results()
                .map(row -> new IpPrefix(
                        IpPrefix.addressOf(ByteBuffer.allocate(Integer.BYTES)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(HexFormat.fromHexDigits(row.group(1)))
                                .array()),
                        Integer.bitCount(HexFormat.fromHexDigits(row.group(2)))))
                .filter(subnet -> subnet.length() > 0);
    }

    /** The kernel prints an address as a number in the CPU's byte order. */
    private static int word(InetAddress address) {
        return ByteBuffer.wrap(address.getAddress())
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    private static String ipv6Addresses(Node node) {
        return IpRoutes.addresses(node).stream()
                .filter(entry -> !entry.isIpv4())
                .map(entry -> "%s %02x %02x %02x 80 %8s"
                        .formatted(
                                HexFormat.of().formatHex(entry.address().getAddress()),
                                entry.netdev().index(),
                                entry.prefix().length(),
                                entry.isLoopback() ? 0x10 : entry.address().isLinkLocalAddress() ? 0x20 : 0,
                                entry.netdev().name()))
                .collect(Collectors.joining("\n"));
    }
}
