package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands out one node's PCI slots and interface names. */
final class NodeSlots {
    private static final int BUSES = 256;
    private static final int ROOT_PORTS_PER_BUS = 31;

    private final String node;
    private final Machine machine;
    private final Set<String> capturedPaths;
    private final Set<PciAddress> functions = new HashSet<>();
    private final Set<String> interfaces = new HashSet<>(Set.of("lo"));

    NodeSlots(String node, Machine machine, Set<String> capturedPaths) {
        this.node = node;
        this.machine = machine;
        this.capturedPaths = capturedPaths;
    }

    void reserve(PciAddress adapter) {
        functions.add(adapter);
    }

    void reserveInterface(String name) {
        interfaces.add(name);
    }

    int firstNumaNode() {
        return machine.numaNodes().getFirst().id();
    }

    /** A root port on the NUMA node's root bus, and the slot behind it. NUMA nodes share the bus numbers evenly. */
    List<PciAddress> slot(int numaNode) {
        List<Integer> ids =
                machine.numaNodes().stream().map(Machine.NumaNode::id).toList();
        int position = numaNode < 0 ? 0 : ids.indexOf(numaNode);
        if (position < 0) {
            throw new InputException(node + " has NUMA nodes " + ids + ", not " + numaNode);
        }
        int share = Math.max(2, BUSES / ids.size());
        int perDomain = BUSES / share;
        int rootBus = position % perDomain * share;
        // A full root bus goes on in a further PCI domain.
        for (int domain = position / perDomain; ; domain += Math.ceilDiv(ids.size(), perDomain)) {
            for (int port = 1; port <= Math.min(ROOT_PORTS_PER_BUS, share - 1); port++) {
                PciAddress adapter = new PciAddress(domain, rootBus + port, 0, 0);
                PciAddress rootPort = new PciAddress(domain, rootBus, port, 0);
                if (!isCaptured(adapter) && !isCaptured(rootPort) && functions.add(adapter)) {
                    return List.of(rootPort, adapter);
                }
            }
        }
    }

    /** On a captured node this is the machine's own {@code eth0}, unless an RDMA port has that name. */
    String managementInterface() {
        return interfaces.add("eth0") ? "eth0" : interfaceName("eth");
    }

    String interfaceName(String prefix) {
        for (int i = 0; ; i++) {
            if (!capturedPaths.contains("/sys/class/net/" + prefix + i) && interfaces.add(prefix + i)) {
                return prefix + i;
            }
        }
    }

    private boolean isCaptured(PciAddress address) {
        return !capturedPaths.isEmpty() && capturedPaths.contains("/sys/bus/pci/devices/" + address);
    }
}
