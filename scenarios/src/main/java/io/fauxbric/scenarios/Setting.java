package io.fauxbric.scenarios;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.core.spec.SwitchSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A value of a cluster that a scenario may leave to its default.
 *
 * @param owner a node or a switch by name, or an adapter or a port by its place in its node
 */
record Setting(String owner, Key key) {
    enum Level {
        MACHINE,
        NODE,
        ADAPTER,
        PORT,
        SWITCH
    }

    /** Each stands after those that its default depends on. */
    enum Key {
        PACKAGES(Level.MACHINE),
        NUMA_PER_PACKAGE(Level.MACHINE),
        CORES_PER_NUMA(Level.MACHINE),
        THREADS_PER_CORE(Level.MACHINE),
        MEMORY_PER_NUMA(Level.MACHINE),
        MEMLOCK(Level.NODE),
        NAME(Level.ADAPTER),
        NUMA(Level.ADAPTER),
        PCI(Level.ADAPTER),
        DESCRIPTION(Level.ADAPTER),
        NODE_GUID(Level.ADAPTER),
        SYS_IMAGE_GUID(Level.ADAPTER),
        RATE(Level.PORT),
        STATE(Level.PORT),
        DISABLED(Level.PORT),
        COUNTERS(Level.PORT),
        GUID(Level.PORT),
        LMC(Level.PORT),
        LID(Level.PORT),
        PKEYS(Level.PORT),
        NO_NETDEV(Level.PORT),
        NETDEV(Level.PORT),
        MAC(Level.PORT),
        MTU(Level.PORT),
        ADDRESS(Level.NODE),
        ADDRESSES(Level.PORT),
        SWITCH_RATE(Level.SWITCH),
        SWITCH_GUID(Level.SWITCH),
        SWITCH_LID(Level.SWITCH),
        SWITCH_SYS_IMAGE_GUID(Level.SWITCH),
        SWITCH_DESCRIPTION(Level.SWITCH),
        VENDOR_ID(Level.SWITCH),
        DEVICE_ID(Level.SWITCH),
        ENHANCED_PORT_0(Level.SWITCH),
        ROUTES(Level.SWITCH),
        SWITCH_COUNTERS(Level.SWITCH),
        // The manager is placed by LID.
        SM_LID(Level.PORT);

        final Level level;

        Key(Level level) {
            this.level = level;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT).replaceFirst("^(switch|no)_", "");
        }
    }

    private static final List<String> UNITS = List.of("", "KiB", "MiB", "GiB", "TiB");

    boolean isOfSwitch() {
        return key.level == Level.SWITCH;
    }

    static String owner(NodeSpec node, AdapterSpec adapter) {
        return node.name() + "/" + node.adapters().indexOf(adapter);
    }

    /** Every setting of a cluster, as a scenario would write it. */
    static Map<Setting, Object> of(ClusterSpec spec) {
        Map<Setting, Object> all = new HashMap<>();
        Function<String, BiConsumer<Key, Object>> of = owner -> (key, value) -> all.put(new Setting(owner, key), value);
        for (NodeSpec node : spec.nodes()) {
            addNode(node, of.apply(node.name()));
            for (AdapterSpec adapter : node.adapters()) {
                String owner = owner(node, adapter);
                addAdapter(adapter, of.apply(owner));
                for (int i = 0; i < adapter.ports().size(); i++) {
                    addPort(adapter.ports().get(i), of.apply(owner + "/" + (i + 1)));
                }
            }
        }
        for (SwitchSpec each : spec.switches()) {
            addSwitch(each, of.apply(each.name()));
        }
        return all;
    }

    private static void addNode(NodeSpec node, BiConsumer<Key, Object> add) {
        List<Machine.Cpu> cpus = node.machine().cpus();
        long packages = cpus.stream().map(Machine.Cpu::packageId).distinct().count();
        long numaPerPackage = Math.ceilDiv(node.machine().numaNodes().size(), packages);
        long cores = cpus.stream()
                .map(cpu -> List.of(cpu.packageId(), cpu.coreId()))
                .distinct()
                .count();
        add.accept(Key.PACKAGES, packages);
        add.accept(Key.NUMA_PER_PACKAGE, numaPerPackage);
        add.accept(Key.CORES_PER_NUMA, Math.ceilDiv(cores, packages * numaPerPackage));
        add.accept(Key.THREADS_PER_CORE, Math.ceilDiv(cpus.size(), cores));
        add.accept(
                Key.MEMORY_PER_NUMA, size(node.machine().numaNodes().getFirst().memoryBytes()));
        add.accept(Key.MEMLOCK, node.memlockBytes() == NodeSpec.UNLIMITED ? "unlimited" : size(node.memlockBytes()));
        node.interfaces().stream()
                .flatMap(each -> each.addresses().stream())
                .findFirst()
                .ifPresent(address -> add.accept(Key.ADDRESS, address));
    }

    private static void addAdapter(AdapterSpec adapter, BiConsumer<Key, Object> add) {
        int numa = adapter.numaNode();
        add.accept(Key.NAME, adapter.name());
        add.accept(Key.NUMA, numa < 0 ? "none" : numa);
        add.accept(Key.PCI, adapter.pciPath());
        add.accept(Key.DESCRIPTION, adapter.description());
        add.accept(Key.NODE_GUID, guid(adapter.nodeGuid()));
        add.accept(Key.SYS_IMAGE_GUID, guid(adapter.systemImageGuid()));
    }

    private static void addPort(PortSpec port, BiConsumer<Key, Object> add) {
        add.accept(Key.STATE, Names.of(port.state()));
        add.accept(Key.DISABLED, port.disabled());
        add.accept(Key.COUNTERS, counters(port.counters()));
        add.accept(Key.RATE, port.rate());
        add.accept(Key.GUID, guid(port.guid()));
        add.accept(Key.LMC, port.lmc());
        if (port.lid() != 0) {
            add.accept(Key.LID, port.lid());
        }
        add.accept(Key.SM_LID, port.smLid());
        add.accept(
                Key.PKEYS,
                port.pkeys().stream()
                        .map(pkey -> "0x" + HexFormat.of().toHexDigits(pkey, 4))
                        .toList());
        add.accept(Key.NO_NETDEV, port.netdev().isEmpty() ? "none" : "some");
        port.netdev().ifPresent(netdev -> {
            add.accept(Key.NETDEV, netdev.name());
            add.accept(Key.MAC, HexFormat.ofDelimiter(":").formatHex(netdev.macBytes()));
            add.accept(Key.MTU, netdev.mtu());
            add.accept(Key.ADDRESSES, netdev.addresses());
        });
    }

    private static void addSwitch(SwitchSpec spec, BiConsumer<Key, Object> add) {
        add.accept(Key.SWITCH_RATE, spec.rate());
        add.accept(Key.SWITCH_GUID, guid(spec.guid()));
        add.accept(Key.SWITCH_LID, spec.lid());
        add.accept(Key.SWITCH_SYS_IMAGE_GUID, guid(spec.systemImageGuid()));
        add.accept(Key.SWITCH_DESCRIPTION, spec.description());
        add.accept(Key.VENDOR_ID, "0x" + Integer.toHexString(spec.vendorId()));
        add.accept(Key.DEVICE_ID, "0x" + Integer.toHexString(spec.deviceId()));
        add.accept(Key.ENHANCED_PORT_0, spec.enhancedPort0());
        Map<Integer, List<Integer>> lidsByPort = new TreeMap<>();
        new TreeMap<>(spec.routes())
                .forEach((lid, port) ->
                        lidsByPort.computeIfAbsent(port, _ -> new ArrayList<>()).add(lid));
        add.accept(Key.ROUTES, lidsByPort);
        Map<Integer, Object> counters = new TreeMap<>();
        spec.counters().forEach((port, values) -> counters.put(port, counters(values)));
        add.accept(Key.SWITCH_COUNTERS, counters);
    }

    private static Map<String, Long> counters(Map<Counter, Long> values) {
        Map<String, Long> named = new TreeMap<>();
        values.forEach((counter, value) -> named.put(counter.key(), value));
        return named;
    }

    private static String guid(long guid) {
        return "0x" + HexFormat.of().toHexDigits(guid);
    }

    static String size(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.size() - 1);
        return (bytes >> (10 * unit)) + UNITS.get(unit);
    }
}
