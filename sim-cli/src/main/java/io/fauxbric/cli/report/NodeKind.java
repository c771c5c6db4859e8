package io.fauxbric.cli.report;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.sysfs.CpuSets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes that have the same processors, memory and adapters, and one of them to stand for all. */
record NodeKind(Node example, int count) {
    private static final int MOST_SHOWN = 4;

    private record Slot(String name, String model, List<PciAddress> pciPath, int numaNode) {}

    private record Shape(int machine, List<Slot> slots) {}

    /** One NUMA node and the adapters near it, or the adapters whose NUMA node firmware does not give. */
    record Domain(String title, String contents, List<Adapter> adapters) {}

    /** The kind of {@code first}, and then the commonest others. */
    static List<NodeKind> around(Node first) {
        // Nodes mostly share one description of their machine, which is long to hash.
        IdentityHashMap<Machine, Integer> numbered = new IdentityHashMap<>();
        Map<Machine, Integer> distinct = new HashMap<>();
        Map<Shape, List<NodeSpec>> kinds = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(first.spec()),
                        first.cluster().spec().nodes().stream()
                                .filter(node -> !node.name().equals(first.name())))
                .forEach(node -> {
                    int machine = numbered.computeIfAbsent(
                            node.machine(), key -> distinct.computeIfAbsent(key, _ -> distinct.size()));
                    List<Slot> slots = node.adapters().stream()
                            .map(adapter -> new Slot(
                                    adapter.name(), adapter.model().name(), adapter.pciPath(), adapter.numaNode()))
                            .toList();
                    kinds.computeIfAbsent(new Shape(machine, slots), _ -> new ArrayList<>())
                            .add(node);
                });
        return Stream.concat(
                        kinds.values().stream().limit(1),
                        kinds.values().stream().skip(1).sorted(Comparator.comparingInt(nodes -> -nodes.size())))
                .limit(MOST_SHOWN)
                .map(nodes -> new NodeKind(first.cluster().node(nodes.getFirst().name()), nodes.size()))
                .toList();
    }

    /** A line on the nodes that are of none of these kinds, if there are any. */
    static Optional<String> rest(List<NodeKind> shown) {
        int all = shown.getFirst().example.cluster().spec().nodes().size();
        int left = all - shown.stream().mapToInt(NodeKind::count).sum();
        return left == 0
                ? Optional.empty()
                : Optional.of(Words.count(left, "more node") + " of other kinds; -n NODE shows one");
    }

    String title() {
        return example.name() + (count == 1 ? "" : " and " + Words.count(count - 1, "other") + " like it");
    }

    List<Domain> domains() {
        Machine machine = example.spec().machine();
        List<Domain> domains = new ArrayList<>();
        Set<Adapter> unplaced = new LinkedHashSet<>(example.installed());
        for (Machine.NumaNode numa : machine.numaNodes()) {
            BitSet cpus = machine.cpusNear(numa.id());
            List<Adapter> near = unplaced.stream()
                    .filter(adapter -> adapter.spec().numaNode() == numa.id())
                    .toList();
            near.forEach(unplaced::remove);
            domains.add(new Domain(
                    "NUMA node " + numa.id(),
                    Words.memory(numa.memoryBytes()) + (cpus.isEmpty() ? ", no CPUs" : ", CPUs " + CpuSets.list(cpus)),
                    near));
        }
        if (!unplaced.isEmpty()) {
            domains.add(new Domain("No NUMA node", "firmware does not say", List.copyOf(unplaced)));
        }
        return domains;
    }

    static String describe(AdapterPort port) {
        return "port " + port.number() + " " + port.state() + (port.hasLink() ? " " + port.rate() : "")
                + (port.linkLayer() == LinkLayer.INFINIBAND ? " LID " + port.lid() : " " + linkLayer(port));
    }

    /** A Cray NIC is no verbs device, so verbs has no name for its link layer. */
    static String linkLayer(AdapterPort port) {
        AdapterModel model = port.device().model();
        return model.isCray() ? Names.of(model.get(Attributes.PROTOCOL)) : Names.of(port.linkLayer());
    }
}
