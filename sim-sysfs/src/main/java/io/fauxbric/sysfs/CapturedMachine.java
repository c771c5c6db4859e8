package io.fauxbric.sysfs;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.Machine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a capture's processors and memory. */
final class CapturedMachine {
    private static final String CPUS = "sys/devices/system/cpu";
    private static final String NODES = "sys/devices/system/node";
    private static final long KIB = 1024;
    private static final String MEMORY = "MemTotal: +(\\d{1,15}) kB";

    private CapturedMachine() {}

    static boolean hasCpus(Folder root) {
        Reading capture = new Reading(root);
        return capture.names(CPUS).stream()
                .anyMatch(cpu -> capture.dir(CPUS + "/" + cpu + "/topology").isPresent());
    }

    /** Empty if the capture has no CPUs. */
    static Optional<Machine> read(Reading root) {
        List<Machine.NumaNode> nodes = new ArrayList<>();
        Map<Integer, Integer> nodeOfCpu = new HashMap<>();
        for (int id : root.numbered(NODES, "node")) {
            String node = NODES + "/node" + id;
            nodes.add(new Machine.NumaNode(id, memory(root, node + "/meminfo")));
            root.value(node + "/cpumap", CpuSets::parseMask)
                    .ifPresent(cpus -> cpus.stream().forEach(cpu -> nodeOfCpu.put(cpu, id)));
        }
        if (nodes.isEmpty()) {
            nodes.add(new Machine.NumaNode(0, memory(root, "proc/meminfo")));
        }
        List<Machine.Cpu> cpus = new ArrayList<>();
        for (int id : root.numbered(CPUS, "cpu")) {
            // An offline CPU has no topology.
            root.dir(CPUS + "/cpu" + id + "/topology")
                    .ifPresent(topology -> cpus.add(new Machine.Cpu(
                            id,
                            topology.number("physical_package_id").orElse(0),
                            topology.number("core_id").orElse(id),
                            nodeOfCpu.getOrDefault(id, nodes.getFirst().id()))));
        }
        if (cpus.isEmpty()) {
            return Optional.empty();
        }
        if (cpus.getLast().id() >= Machine.MAX_CPUS) {
            throw new InputException("/" + CPUS + ": a node has at most " + Machine.MAX_CPUS + " CPUs");
        }
        List<Machine.Cache> caches = root.dirs(CPUS + "/cpu" + cpus.getFirst().id() + "/cache").stream()
                .filter(index -> index.name().startsWith("index"))
                .map(index -> cache(index, cpus))
                .toList();
        return Optional.of(new Machine(cpus, nodes, caches));
    }

    private static long memory(Reading root, String meminfo) {
        return root.match(meminfo, MEMORY).map(Long::parseLong).orElse(0L) * KIB;
    }

    private static Machine.Cache cache(Reading index, List<Machine.Cpu> cpus) {
        return new Machine.Cache(
                index.number("level").orElse(1),
                index.value("type", text -> Names.constant(Machine.CacheType.class, "cache type", text))
                        .orElse(Machine.CacheType.UNIFIED),
                index.match("size", "(\\d{1,12})K").map(Long::parseLong).orElse(0L) * KIB,
                index.number("ways_of_associativity").orElse(0),
                Machine.Scope.nearest(
                        index.value("shared_cpu_map", CpuSets::parseMask)
                                .map(BitSet::cardinality)
                                .orElse(1),
                        cpus));
    }
}
