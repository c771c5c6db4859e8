package io.fauxbric.sysfs;

import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.sysfs.PciFunction.Identity;
import io.fauxbric.sysfs.PciFunction.Role;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The PCI tree that leads to a node's adapters. A function that the capture has is left as it is. */
final class PciFiles {
    /** The text of {@code current_link_speed} starts with these, by generation from 1. */
    private static final List<String> LINK_SPEEDS = List.of("2.5", "5.0", "8.0", "16.0", "32.0", "64.0");

    private static final Identity HOST_BRIDGE = new Identity(0x8086, 0x2020, 0x060000, 4);
    private static final Identity ROOT_PORT = new Identity(0x8086, 0x2030, 0x060400, 4);
    private static final Identity SWITCH_PORT = new Identity(0x1000, 0xc010, 0x060400, 0xb0);

    private final Folder root;
    private final NodeSpec node;
    private final Folder bus;
    private final int maskWidth;

    PciFiles(Folder root, NodeSpec node) {
        this.root = root;
        this.node = node;
        this.bus = root.dir("sys/bus/pci");
        this.maskWidth = node.machine().cpusNear(-1).length();
        bus.dir("devices");
        // Linux gives every function its root bus's NUMA node, and hwloc asks only the first of them.
        rootBus(
                new PciAddress(0, 0, 0, 0),
                node.adapters().stream()
                        .filter(adapter -> !adapter.model().isCray()
                                && adapter.pciPath().getFirst().domain() == 0
                                && adapter.pciPath().getFirst().bus() == 0)
                        .findFirst()
                        .map(AdapterSpec::numaNode)
                        .orElse(node.machine().numaNodes().getFirst().id()));
    }

    /** An adapter's directory, with the bridges above it. */
    Folder function(AdapterSpec adapter) {
        Optional<Folder> captured = bus.find("devices/" + adapter.pci());
        if (captured.isPresent()) {
            return captured.get();
        }
        List<PciAddress> path = adapter.pciPath();
        Folder at = rootBus(path.getFirst(), adapter.numaNode());
        for (int depth = 0; depth < path.size() - 1; depth++) {
            at = add(at, bridge(adapter, depth), adapter.numaNode(), "pcieport");
        }
        AdapterModel model = adapter.model();
        Identity identity = new Identity(
                model.get(Attributes.PCI_VENDOR),
                model.get(Attributes.PCI_DEVICE),
                model.get(Attributes.PCI_CLASS),
                model.get(Attributes.HW_VER) & 0xff);
        PciFunction endpoint = new PciFunction(
                adapter.pci(),
                Role.ENDPOINT,
                identity,
                model.get(Attributes.PCIE_GENERATION),
                model.get(Attributes.PCIE_LANES),
                0,
                0);
        return add(at, endpoint, adapter.numaNode(), model.get(Attributes.DRIVER));
    }

    private Folder rootBus(PciAddress on, int numaNode) {
        PciAddress first = new PciAddress(on.domain(), on.bus(), 0, 0);
        String name = "pci" + first.toString().substring(0, "0000:00".length());
        Folder devices = root.dir("sys/devices");
        boolean fresh = !devices.has(name);
        Folder folder = devices.dir(name);
        if (fresh
                && node.adapters().stream()
                        .noneMatch(adapter -> adapter.pciPath().contains(first))) {
            add(folder, new PciFunction(first, Role.HOST_BRIDGE, HOST_BRIDGE, 0, 0, 0, 0), numaNode, null);
        }
        return folder;
    }

    private PciFunction bridge(AdapterSpec adapter, int depth) {
        PciAddress address = adapter.pciPath().get(depth);
        int subordinate = node.adapters().stream()
                .filter(other -> other.pciPath().contains(address))
                .mapToInt(other -> other.pci().bus())
                .max()
                .orElseThrow();
        Role role = depth == 0 ? Role.ROOT_PORT : depth % 2 == 1 ? Role.UPSTREAM_PORT : Role.DOWNSTREAM_PORT;
        return new PciFunction(
                address,
                role,
                depth == 0 ? ROOT_PORT : SWITCH_PORT,
                adapter.model().get(Attributes.PCIE_GENERATION),
                adapter.model().get(Attributes.PCIE_LANES),
                adapter.pciPath().get(depth + 1).bus(),
                subordinate);
    }

    private Folder add(Folder parent, PciFunction function, int numaNode, @Nullable String driver) {
        String name = function.address().toString();
        Folder folder = parent.dir(name);
        Folder listed = bus.dir("devices");
        if (listed.find(name).isPresent()) {
            return folder;
        }
        listed.remove(name);
        listed.link(name, folder);
        if (driver != null) {
            folder.link("driver", bus.dir("drivers/" + driver).link(name, folder));
        }
        CpuSets.add(folder, "local_cpus", "local_cpulist", node.machine().cpusNear(numaNode), maskWidth);
        addIdentity(folder, function, driver);
        folder.link("subsystem", bus)
                .text("numa_node", numaNode)
                .text("irq", 0)
                .text("enable", 1)
                .offer("resource", Folder.line(Folder.READ_ONLY, function::resources))
                .offer("config", new Entry.File(Folder.OWNER_WRITES, function::config));
        if (function.generation() > 0) {
            for (String kind : List.of("current", "max")) {
                folder.text(kind + "_link_speed", LINK_SPEEDS.get(function.generation() - 1) + " GT/s PCIe")
                        .text(kind + "_link_width", function.lanes());
            }
        }
        if (function.isBridge()) {
            folder.text("secondary_bus_number", function.secondary())
                    .text("subordinate_bus_number", function.subordinate());
        }
        return folder;
    }

    private static void addIdentity(Folder folder, PciFunction function, @Nullable String driver) {
        Identity id = function.identity();
        HexFormat hex = HexFormat.of();
        Supplier<Object> modalias = () -> "pci:v%08Xd%08Xsv%08Xsd%08Xbc%02Xsc%02Xi%02X"
                .formatted(
                        id.vendor(),
                        id.device(),
                        function.subsystemVendor(),
                        function.subsystemDevice(),
                        id.classCode() >> 16,
                        id.classCode() >> 8 & 0xff,
                        id.classCode() & 0xff);
        Supplier<Object> uevent = () -> (driver == null ? "" : "DRIVER=" + driver + "\n")
                + "PCI_CLASS=%04X\nPCI_ID=%04X:%04X\nPCI_SUBSYS_ID=%04X:%04X\nPCI_SLOT_NAME=%s\nMODALIAS=%s"
                        .formatted(
                                id.classCode(),
                                id.vendor(),
                                id.device(),
                                function.subsystemVendor(),
                                function.subsystemDevice(),
                                function.address(),
                                modalias.get());
        folder.text("vendor", "0x" + hex.toHexDigits(id.vendor(), 4))
                .text("device", "0x" + hex.toHexDigits(id.device(), 4))
                .text("subsystem_vendor", "0x" + hex.toHexDigits(function.subsystemVendor(), 4))
                .text("subsystem_device", "0x" + hex.toHexDigits(function.subsystemDevice(), 4))
                .text("class", "0x" + hex.toHexDigits(id.classCode(), 6))
                .text("revision", "0x" + hex.toHexDigits(id.revision(), 2))
                .offer("modalias", Folder.line(Folder.READ_ONLY, modalias))
                .offer("uevent", Folder.line(Folder.OWNER_WRITES, uevent));
    }
}
