package io.fauxbric.sysfs;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.FileSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;

/** A node's {@code /sys}, {@code /proc}, {@code /dev} and {@code /run}: its capture, then the model, then its overrides. */
public final class NodeTree {
    private static final List<String> CORE_MODULES =
            List.of("ib_core", "ib_uverbs", "ib_umad", "ib_cm", "iw_cm", "rdma_cm", "rdma_ucm");

    private NodeTree() {}

    /**
     * The node's root directory. Its files show the running model; build it again when {@link Node#layoutVersion()}
     * changes. Use it with the cluster's lock held.
     */
    public static Entry.Directory of(Node node) {
        Folder root = CaptureLayer.of(node.spec().captured());
        MachineFiles.add(root, node.spec().machine());
        PciFiles pci = new PciFiles(root, node.spec());
        CharDeviceFiles.addClasses(root);
        root.dir("sys/class/infiniband");
        List<Folder> removed = new ArrayList<>();
        for (AdapterSpec spec : node.spec().adapters()) {
            if (spec.model().isCray()) {
                node.crayNic().ifPresent(nic -> CrayFiles.add(root, nic));
                continue;
            }
            Adapter adapter = node.adapter(spec.name());
            Folder function = pci.function(spec);
            AdapterFiles.add(function, adapter);
            adapter.ports().forEach(port -> port.netdev().ifPresent(netdev -> NetFiles.addToAdapter(function, netdev)));
            CharDeviceFiles.add(function, adapter);
            if (!adapter.isPresent()) {
                CharDeviceFiles.removeFromDev(root, adapter);
                removed.add(function);
            }
        }
        node.interfaces().stream()
                .filter(each -> each.port().isEmpty())
                .forEach(each -> NetFiles.addVirtual(root, each));
        ProcNetFiles.add(root, node);
        addKernel(root, node);
        node.overrides().forEach((path, file) -> override(root, path, file));
        // Last, or an override of one of its files would bring a removed adapter's directory back.
        removed.forEach(function -> unplug(root, function));
        return root.entry();
    }

    private static void addKernel(Folder root, Node node) {
        Folder kernel = root.dir("proc/sys/kernel").live("hostname", node::name);
        kernel.dir("random").live("boot_id", () -> bootId(node));
        root.dir("run/udev/data");
        root.dir("sys/module").later(modules -> {
            CORE_MODULES.forEach(module -> addModule(modules, module));
            modules.dir("ib_core/parameters").text("netns_mode", "Y");
            for (AdapterSpec adapter : node.spec().adapters()) {
                addModule(modules, adapter.model().get(Attributes.DRIVER));
                addModule(modules, adapter.model().get(Attributes.MODULE));
            }
            if (node.interfaces().stream().anyMatch(each -> each.kind() == NetInterface.Kind.IPOIB)) {
                addModule(modules, "ib_ipoib");
            }
        });
    }

    private static void addModule(Folder modules, String name) {
        modules.dir(name).text("initstate", "live");
    }

    /** Middleware compares boot ids to tell whether two processes may share memory, so each node has its own. */
    private static UUID bootId(Node node) {
        SplittableRandom random = new SplittableRandom(
                node.name().chars().asLongStream().reduce(0, (hash, c) -> hash * 1_099_511_628_211L + c));
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    private static void override(Folder root, String path, FileSpec file) {
        int slash = path.lastIndexOf('/');
        String parent = path.substring(1, slash);
        Optional<Folder> folder = file instanceof FileSpec.Missing ? root.find(parent) : Optional.of(root.dir(parent));
        folder.ifPresent(found -> found.put(path.substring(slash + 1), file));
    }

    /** Takes a PCI function away, with every link that lists it or a device under it. */
    private static void unplug(Folder root, Folder function) {
        List<Folder> indexes = new ArrayList<>();
        for (String group : List.of("sys/class", "sys/dev", "sys/bus/pci", "sys/bus/pci/drivers")) {
            root.dir(group).get().values().forEach(entry -> Folder.of(entry).ifPresent(indexes::add));
        }
        String gone = function.path() + "/";
        for (Folder index : indexes) {
            index.get().keySet().stream()
                    .filter(name -> index.find(name)
                            .filter(target -> (target.path() + "/").startsWith(gone))
                            .isPresent())
                    .toList()
                    .forEach(index::remove);
        }
        function.detach();
    }
}
