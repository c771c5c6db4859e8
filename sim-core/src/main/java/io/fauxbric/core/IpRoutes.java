package io.fauxbric.core;

import io.fauxbric.core.base.IpPrefix;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A node's IP addresses and routes. Each address gives a route to its subnet, and there are no gateways. */
public final class IpRoutes {
    private static final int LINK_LOCAL_BITS = 64;
    private static final IpPrefix LOOPBACK6 = IpPrefix.parse("::1/128");

    /** An address of an interface, which is also the source of the route to its subnet. */
    public record Entry(NetInterface netdev, IpPrefix prefix) {
        public InetAddress address() {
            return prefix.address();
        }

        public boolean isIpv4() {
            return address() instanceof Inet4Address;
        }

        public boolean isLoopback() {
            return netdev.kind() == NetInterface.Kind.LOOPBACK;
        }
    }

    private IpRoutes() {}

    /** Every address, IPv4 first as the kernel lists them, with those that the kernel adds by itself. */
    public static List<Entry> addresses(Node node) {
        List<Entry> entries = new ArrayList<>();
        for (NetInterface netdev : node.interfaces()) {
            netdev.addresses().forEach(prefix -> entries.add(new Entry(netdev, prefix)));
            if (netdev.kind() == NetInterface.Kind.LOOPBACK) {
                entries.add(new Entry(netdev, LOOPBACK6));
            } else if (netdev.kind() == NetInterface.Kind.ETHERNET
                    && netdev.port().isPresent()) {
                entries.add(new Entry(
                        netdev, new IpPrefix(GidTable.linkLocal(netdev.mac()).address(), LINK_LOCAL_BITS)));
            }
        }
        entries.sort(Comparator.comparing(entry -> !entry.isIpv4()));
        return entries;
    }

    /** The main table: one route for each subnet of each interface other than loopback. */
    public static List<Entry> routes(Node node) {
        Set<Entry> subnets = new HashSet<>();
        return addresses(node).stream()
                .filter(entry -> !entry.isLoopback() && subnets.add(new Entry(entry.netdev, entry.prefix.network())))
                .toList();
    }

    /** The entry that makes an address the node's own. */
    public static Optional<Entry> local(Node node, InetAddress address) {
        return addresses(node).stream()
                .filter(entry -> entry.isLoopback()
                        ? entry.prefix.contains(address)
                        : entry.address().equals(address))
                .findFirst();
    }

    /**
     * The first of the longest routes to another node's address. As in Linux, one without a carrier still counts.
     *
     * @param device the index of the interface to leave by, or 0 for any
     */
    public static Optional<Entry> lookup(Node node, InetAddress destination, int device) {
        return routes(node).stream()
                .filter(entry -> entry.prefix.contains(destination) && (device == 0 || device == entry.netdev.index()))
                .reduce((best, next) -> next.prefix.length() > best.prefix.length() ? next : best);
    }

    /** Whether packets from one interface get to another. A Linux host takes them on any of its interfaces. */
    public static boolean reaches(NetInterface from, NetInterface to) {
        return to.hasCarrier() && to.node().interfaces().stream().anyMatch(entry -> areLinked(from, entry));
    }

    private static boolean areLinked(NetInterface from, NetInterface to) {
        if (from.kind() != to.kind() || from.port().isPresent() != to.port().isPresent()) {
            return false;
        }
        // The management network joins all nodes, and never fails.
        Fabric fabric = from.node().cluster().fabric();
        return from.port().isEmpty()
                || fabric.route(from.port().orElseThrow(), to.port().orElseThrow())
                                .destination()
                        != null;
    }
}
