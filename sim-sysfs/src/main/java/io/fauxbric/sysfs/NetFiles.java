package io.fauxbric.sysfs;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.FileSpec;
import java.util.HexFormat;
import java.util.List;

/** The directories of {@code /sys/class/net}. */
final class NetFiles {
    private static final List<String> STATISTICS = List.of(
            "collisions",
            "multicast",
            "rx_bytes",
            "rx_dropped",
            "rx_errors",
            "rx_packets",
            "tx_bytes",
            "tx_dropped",
            "tx_errors",
            "tx_packets");

    private NetFiles() {}

    static void addToAdapter(Folder function, NetInterface netdev) {
        Folder folder = function.classDevice("net", netdev.name());
        folder.remove("device");
        folder.link("device", function).later(each -> fill(each, netdev));
    }

    /** Loopback and the management interface. One that the capture has stays as it was. */
    static void addVirtual(Folder root, NetInterface netdev) {
        if (root.find("sys/class/net/" + netdev.name()).isEmpty()) {
            root.dir("sys/devices/virtual").classDevice("net", netdev.name()).later(each -> fill(each, netdev));
        }
    }

    private static void fill(Folder folder, NetInterface netdev) {
        byte[] address = netdev.linkAddress();
        int portIndex = netdev.port().map(port -> port.number() - 1).orElse(0);
        folder.text("address", HexFormat.ofDelimiter(":").formatHex(address))
                .text("addr_len", address.length)
                .text("dev_port", portIndex)
                .text("dev_id", "0x" + (netdev.kind() == NetInterface.Kind.IPOIB ? portIndex : 0))
                .text("dormant", 0)
                .text("tx_queue_len", LinkFacts.queueLength(netdev))
                .text("type", LinkFacts.type(netdev))
                .text("broadcast", HexFormat.ofDelimiter(":").formatHex(LinkFacts.broadcast(netdev)))
                .live("ifindex", netdev::index)
                .live("iflink", netdev::index)
                .live("uevent", () -> "INTERFACE=" + netdev.name() + "\nIFINDEX=" + netdev.index())
                .live("mtu", netdev::mtu)
                .live("carrier", () -> netdev.hasCarrier() ? 1 : 0);
        STATISTICS.forEach(name -> folder.dir("statistics").text(name, 0));
        switch (netdev.kind()) {
            case LOOPBACK -> addLoopback(folder);
            case ETHERNET -> addLink(folder, netdev);
            case IPOIB -> addIpoib(addLink(folder, netdev), netdev.port().orElseThrow());
        }
    }

    private static void addLoopback(Folder folder) {
        folder.text("flags", "0x9").text("operstate", "unknown");
        List.of("speed", "duplex").forEach(name -> folder.put(name, new FileSpec.Failing(Errno.EINVAL)));
    }

    private static Folder addLink(Folder folder, NetInterface netdev) {
        return folder.text("flags", "0x1003")
                .live("operstate", () -> netdev.hasCarrier() ? "up" : "down")
                .live("duplex", () -> netdev.hasCarrier() ? "full" : "unknown")
                .live("speed", () -> LinkFacts.speed(netdev));
    }

    private static void addIpoib(Folder folder, AdapterPort port) {
        folder.text("mode", "datagram").text("umcast", 0).text("pkey", "0x" + LinkFacts.pkey(port));
    }
}
