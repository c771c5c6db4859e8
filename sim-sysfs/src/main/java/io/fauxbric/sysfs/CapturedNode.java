package io.fauxbric.sysfs;

import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.core.spec.PortBuilder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a captured tree into a node. What the capture lacks comes from the catalogue and the builder's defaults. */
public final class CapturedNode {
    private static final String DEFAULT_NAME = "node1";
    private static final String HOST_NAME = "([A-Za-z0-9][\\w.-]{0,62})";
    private static final Pattern PCI_ADDRESS = Pattern.compile("\\p{XDigit}{4}:\\p{XDigit}{2}:[01]\\p{XDigit}\\.[0-7]");

    private CapturedNode() {}

    /**
     * Adds the captured machine under its own host name, or as {@code node1} if the capture does not tell it.
     *
     * @param tree files by absolute path, such as {@code /sys/class/infiniband/mlx5_0/fw_ver}
     */
    public static NodeBuilder addTo(ClusterBuilder cluster, Map<String, FileSpec> tree) {
        Reading root = new Reading(CaptureLayer.of(tree));
        return fill(cluster.node(hostName(root).orElse(DEFAULT_NAME)).captured(tree), root);
    }

    /** Adds the captured machine under this name. */
    public static NodeBuilder addTo(ClusterBuilder cluster, String name, Map<String, FileSpec> tree) {
        return fill(cluster.node(name).captured(tree), new Reading(CaptureLayer.of(tree)));
    }

    /** A node description starts with the host name only where {@code rdma-ndd} or a boot script has set it. */
    private static Optional<String> hostName(Reading root) {
        return root.match("proc/sys/kernel/hostname", "^" + HOST_NAME + "$")
                .or(() -> root.match("proc/hwloc-nofile-info", "(?m)^HostName: " + HOST_NAME + "$"))
                .or(() -> adapters(root).stream()
                        .flatMap(adapter -> adapter
                                .match(
                                        "node_desc",
                                        "^" + HOST_NAME + " (?:HCA-\\d+|" + Pattern.quote(adapter.name()) + ")$")
                                .stream())
                        .findFirst());
    }

    private static NodeBuilder fill(NodeBuilder node, Reading root) {
        Machine machine = CapturedMachine.read(root);
        node.machine(machine);
        CapturedInterfaces interfaces = new CapturedInterfaces(root);
        for (Reading adapter : adapters(root)) {
            List<Reading> ports = ports(adapter);
            AdapterModel model = CapturedModel.of(adapter, ports);
            AdapterBuilder builder = node.adapter(adapter.name(), model);
            readAdapter(adapter, machine, builder);
            for (PortBuilder port : builder.ports()) {
                CapturedPort.read(ports.get(port.number() - 1), model, port);
                interfaces.read(adapter, ports.get(port.number() - 1), model, port);
            }
        }
        return node;
    }

    /** In the order in which the kernel found them, where the capture tells it. A dangling link is no adapter. */
    private static List<Reading> adapters(Reading root) {
        return Stream.concat(
                        root.dirs("sys/class/infiniband").stream(),
                        root.dirs("sys/bus/pci/devices").stream()
                                .flatMap(function -> function.dirs("infiniband").stream()))
                .distinct()
                .filter(adapter -> !ports(adapter).isEmpty())
                .sorted(Comparator.comparing(adapter -> adapter.numbered("device/infiniband_verbs", "uverbs").stream()
                        .findFirst()
                        .orElse(Integer.MAX_VALUE)))
                .toList();
    }

    private static List<Reading> ports(Reading adapter) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> adapter.dir("ports/" + number))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    private static void readAdapter(Reading adapter, Machine machine, AdapterBuilder builder) {
        adapter.identifier("node_guid").ifPresent(builder::nodeGuid);
        adapter.identifier("sys_image_guid").ifPresent(builder::systemImageGuid);
        adapter.text("node_desc").ifPresent(builder::description);
        adapter.number("device/numa_node")
                .ifPresent(near ->
                        builder.numaNode(machine.numaNodes().stream().anyMatch(node -> node.id() == near) ? near : -1));
        builder.pciPath(Arrays.stream(adapter.folder().path().split("/", -1))
                .filter(PCI_ADDRESS.asMatchPredicate())
                .map(PciAddress::parse)
                .toList());
    }
}
