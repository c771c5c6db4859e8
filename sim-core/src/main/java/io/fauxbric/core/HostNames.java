package io.fauxbric.core;

import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** A cluster's host names: {@code node2} for a node's management interface, and {@code node2-ib0} for any other. */
public final class HostNames {
    private HostNames() {}

    public static String of(NetInterface netdev) {
        return isManagement(netdev) ? netdev.node().name() : netdev.node().name() + "-" + netdev.name();
    }

    /** The interfaces that a name stands for, which may be none; nothing if the name is not the cluster's. */
    public static Optional<List<NetInterface>> interfaces(Cluster cluster, String name) {
        String host = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        Optional<List<NetInterface>> found = matching(cluster, host, HostNames::isManagement);
        // A dot after the node's name makes it some other domain's.
        for (int dash = host.lastIndexOf('-');
                found.isEmpty() && dash > host.lastIndexOf('.');
                dash = host.lastIndexOf('-', dash - 1)) {
            String suffix = host.substring(dash + 1);
            found = matching(
                    cluster, host.substring(0, dash), netdev -> netdev.name().equalsIgnoreCase(suffix));
        }
        return found;
    }

    /** The node that has this host name or address. */
    public static Optional<Node> node(Cluster cluster, String host) {
        return cluster.findNode(host)
                .or(() -> interfaces(cluster, host)
                        .flatMap(found -> found.stream().findFirst())
                        .or(() -> ownerOfLiteral(cluster, host))
                        .map(NetInterface::node));
    }

    private static Optional<NetInterface> ownerOfLiteral(Cluster cluster, String text) {
        try {
            return cluster.addresses().owner(InetAddress.ofLiteral(text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static Optional<List<NetInterface>> matching(Cluster cluster, String name, Predicate<NetInterface> wanted) {
        return cluster.findNode(name)
                .or(() -> cluster.findNode(name.toLowerCase(Locale.ROOT)))
                .map(node -> node.interfaces().stream().filter(wanted).toList());
    }

    private static boolean isManagement(NetInterface netdev) {
        // A Cray node goes by its address on the high-speed network.
        return netdev.kind() == NetInterface.Kind.ETHERNET
                && netdev.port().map(AdapterPort::device).equals(netdev.node().crayNic());
    }

    /** What two spellings of one host's name have in common. */
    public static String shortName(String host) {
        return host.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }
}
