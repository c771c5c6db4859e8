package io.fauxbric.sysfs;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.NetInterface;
import java.net.Inet4Address;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the Cray Linux Environment shows of a node's NIC. */
final class CrayFiles {
    private static final Pattern CNAME = Pattern.compile("c\\d+-\\d+c\\ds\\d+n\\d");

    private CrayFiles() {}

    static void add(Folder root, Adapter nic) {
        root.dir("sys/devices/virtual").classDevice("gni", nic.name());
        Folder cray = root.dir("proc/cray_xt").text("nid", nic.spec().nicAddress());
        if (CNAME.matcher(nic.spec().description()).matches()) {
            cray.text("cname", nic.spec().description());
        }
        nic.port(1).netdev().ifPresent(netdev -> {
            NetFiles.addVirtual(root, netdev);
            root.dir("proc/net").live("arp", () -> neighbours(netdev));
        });
    }

    /** Every other node has a permanent entry, which is how programs find the NIC address of a host. */
    private static String neighbours(NetInterface netdev) {
        Stream<String> rows = netdev.node().cluster().spec().nodes().stream()
                .filter(node -> !node.name().equals(netdev.node().name()))
                .flatMap(node -> node.adapters().stream())
                .filter(adapter -> adapter.model().isCray())
                .flatMap(adapter -> adapter.ports().getFirst().netdev().stream())
                .flatMap(peer -> peer.addresses().stream()
                        .filter(prefix -> prefix.address() instanceof Inet4Address)
                        .map(prefix -> "%-16s 0x1         0x6         %s     *        %s"
                                .formatted(
                                        prefix.address().getHostAddress(),
                                        HexFormat.ofDelimiter(":").formatHex(peer.macBytes()),
                                        netdev.name())));
        return Stream.concat(
                        Stream.of("IP address       HW type     Flags       HW address            Mask     Device"),
                        rows)
                .collect(Collectors.joining("\n"));
    }
}
