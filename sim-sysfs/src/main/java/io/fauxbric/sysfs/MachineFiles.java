package io.fauxbric.sysfs;

import io.fauxbric.core.spec.Machine;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** CPUs, caches and NUMA nodes. */
final class MachineFiles {
    private static final int CACHE_LINE = 64;
    private static final int KIB = 1024;
    private static final int LOCAL_DISTANCE = 10;
    private static final int SAME_PACKAGE_DISTANCE = 12;
    private static final int REMOTE_DISTANCE = 21;

    private final Machine machine;
    private final BitSet all;
    private final Map<Long, BitSet> cores = new HashMap<>();
    private final Map<Integer, BitSet> packages = new HashMap<>();
    private final Map<Integer, BitSet> numaNodes = new HashMap<>();
    private final Map<Integer, Integer> packageOfNumaNode = new HashMap<>();

    private MachineFiles(Machine machine) {
        this.machine = machine;
        this.all = machine.cpusNear(-1);
        for (Machine.Cpu cpu : machine.cpus()) {
            for (Machine.Scope scope : Machine.Scope.values()) {
                sharing(cpu, scope).set(cpu.id());
            }
            packageOfNumaNode.put(cpu.numaNode(), cpu.packageId());
        }
    }

    static void add(Folder root, Machine machine) {
        MachineFiles files = new MachineFiles(machine);
        root.dir("proc")
                .offer("cpuinfo", Folder.line(Folder.READ_ONLY, files::cpuinfo))
                .offer("meminfo", Folder.line(Folder.READ_ONLY, () -> MemoryFiles.meminfo(machine)));
        if (CapturedMachine.hasCpus(root)) {
            return;
        }
        root.dir("sys/devices/system/cpu").later(files::addCpus);
        root.dir("sys/devices/system/node").later(files::addNumaNodes);
        root.dir("sys/kernel/mm").later(MemoryFiles::addPageSizes);
    }

    private BitSet sharing(Machine.Cpu cpu, Machine.Scope scope) {
        return switch (scope) {
            case CORE -> cores.computeIfAbsent((long) cpu.packageId() << 32 | cpu.coreId(), _ -> new BitSet());
            case NUMA_NODE -> numaNodes.computeIfAbsent(cpu.numaNode(), _ -> new BitSet());
            case PACKAGE -> packages.computeIfAbsent(cpu.packageId(), _ -> new BitSet());
        };
    }

    private void addCpus(Folder folder) {
        String list = CpuSets.list(all);
        folder.text("online", list)
                .text("possible", list)
                .text("present", list)
                .text("offline", "")
                .text("isolated", "")
                .text("kernel_max", Machine.MAX_CPUS - 1);
        boolean threaded = cores.size() < machine.cpus().size();
        folder.dir("smt").text("active", threaded ? 1 : 0).text("control", threaded ? "on" : "notsupported");
        for (Machine.Cpu cpu : machine.cpus()) {
            folder.dir("cpu" + cpu.id()).later(each -> addCpu(each, cpu));
        }
    }

    private void addCpu(Folder folder, Machine.Cpu cpu) {
        // The boot CPU cannot be taken offline, and has no such file.
        if (cpu.id() != 0) {
            folder.text("online", 1);
        }
        folder.link("node" + cpu.numaNode(), "/sys/devices/system/node/node" + cpu.numaNode());
        Folder topology = folder.dir("topology")
                .text("physical_package_id", cpu.packageId())
                .text("die_id", 0)
                .text("core_id", cpu.coreId());
        for (String name : List.of("thread_siblings", "core_cpus")) {
            CpuSets.add(topology, name, name + "_list", sharing(cpu, Machine.Scope.CORE), all.length());
        }
        for (String name : List.of("core_siblings", "die_cpus", "package_cpus")) {
            CpuSets.add(topology, name, name + "_list", sharing(cpu, Machine.Scope.PACKAGE), all.length());
        }
        for (int i = 0; i < machine.caches().size(); i++) {
            Machine.Cache cache = machine.caches().get(i);
            folder.dir("cache/index" + i).later(index -> addCache(index, cache, sharing(cpu, cache.scope())));
        }
    }

    private void addCache(Folder folder, Machine.Cache cache, BitSet shared) {
        String type = cache.type().name();
        folder.text("id", shared.nextSetBit(0))
                .text("level", cache.level())
                .text("type", type.charAt(0) + type.substring(1).toLowerCase(Locale.ROOT))
                .text("size", cache.bytes() / KIB + "K")
                .text("coherency_line_size", CACHE_LINE)
                .text("physical_line_partition", 1)
                .text("ways_of_associativity", cache.ways())
                .text("number_of_sets", cache.bytes() / CACHE_LINE / Math.max(1, cache.ways()));
        CpuSets.add(folder, "shared_cpu_map", "shared_cpu_list", shared, all.length());
    }

    private void addNumaNodes(Folder folder) {
        String every = listOf(_ -> true);
        String withMemory = listOf(node -> node.memoryBytes() > 0);
        folder.text("online", every)
                .text("possible", every)
                .text("has_cpu", listOf(node -> numaNodes.containsKey(node.id())))
                .text("has_memory", withMemory)
                .text("has_normal_memory", withMemory);
        machine.numaNodes().forEach(node -> folder.dir("node" + node.id()).later(each -> addNumaNode(each, node)));
    }

    private String listOf(Predicate<Machine.NumaNode> wanted) {
        BitSet ids = new BitSet();
        machine.numaNodes().stream().filter(wanted).forEach(node -> ids.set(node.id()));
        return CpuSets.list(ids);
    }

    private void addNumaNode(Folder folder, Machine.NumaNode node) {
        BitSet cpus = numaNodes.getOrDefault(node.id(), new BitSet());
        CpuSets.add(folder, "cpumap", "cpulist", cpus, all.length());
        cpus.stream().forEach(cpu -> folder.link("cpu" + cpu, "/sys/devices/system/cpu/cpu" + cpu));
        folder.text(
                "distance",
                machine.numaNodes().stream()
                        .map(other -> Integer.toString(distance(node.id(), other.id())))
                        .collect(Collectors.joining(" ")));
        MemoryFiles.addToNumaNode(folder, node);
    }

    private int distance(int from, int to) {
        if (from == to) {
            return LOCAL_DISTANCE;
        }
        Integer home = packageOfNumaNode.get(from);
        return home != null && home.equals(packageOfNumaNode.get(to)) ? SAME_PACKAGE_DISTANCE : REMOTE_DISTANCE;
    }

    /** The model name gives no frequency: UCX would take it for that of the host's time stamp counter. */
    private String cpuinfo() {
        long lastCacheKib =
                machine.caches().isEmpty() ? 0 : machine.caches().getLast().bytes() / KIB;
        StringJoiner text = new StringJoiner("\n");
        for (Machine.Cpu cpu : machine.cpus()) {
            int siblings = sharing(cpu, Machine.Scope.PACKAGE).cardinality();
            text.add("""
                    processor\t: %d
                    vendor_id\t: GenuineIntel
                    cpu family\t: 6
                    model\t\t: 85
                    model name\t: Fauxbric simulated processor
                    stepping\t: 7
                    cpu MHz\t\t: 2000.000
                    cache size\t: %d KB
                    physical id\t: %d
                    siblings\t: %d
                    core id\t\t: %d
                    cpu cores\t: %d
                    apicid\t\t: %1$d
                    fpu\t\t: yes
                    flags\t\t: fpu tsc msr pae cx8 apic cmov clflush mmx fxsr sse sse2 ht syscall nx lm constant_tsc nonstop_tsc
                    bogomips\t: 4000.00
                    clflush size\t: 64
                    cache_alignment\t: 64
                    address sizes\t: 46 bits physical, 48 bits virtual
                    power management:
                    """.formatted(
                            cpu.id(),
                            lastCacheKib,
                            cpu.packageId(),
                            siblings,
                            cpu.coreId(),
                            siblings / sharing(cpu, Machine.Scope.CORE).cardinality()));
        }
        return text.toString();
    }
}
