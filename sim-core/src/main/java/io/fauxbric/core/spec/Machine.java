package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A node's processors and memory. CPUs are numbered as the kernel numbers them. */
public record Machine(List<Cpu> cpus, List<NumaNode> numaNodes, List<Cache> caches) {
    public static final int MAX_CPUS = 8192;
    private static final long KIB = 1024;
    private static final long GIB = KIB * KIB * KIB;

    /** Two packages of four cores, one NUMA node each, two threads a core. */
    public static final Machine DEFAULT = uniform(2, 1, 4, 2, 32 * GIB);

    /** One hardware thread. */
    public record Cpu(int id, int packageId, int coreId, int numaNode) {}

    public record NumaNode(int id, long memoryBytes) {}

    /** A kind of cache, of which each core, NUMA node or package has one. */
    public record Cache(int level, CacheType type, long bytes, int ways, Scope scope) {}

    public enum CacheType {
        DATA,
        INSTRUCTION,
        UNIFIED
    }

    public enum Scope {
        CORE,
        NUMA_NODE,
        PACKAGE;

        /** The nearest scope for a cache that the first CPU shares with this many. */
        public static Scope nearest(int sharers, List<Cpu> cpus) {
            Cpu first = cpus.getFirst();
            List<Cpu> inPackage = cpus.stream()
                    .filter(cpu -> cpu.packageId() == first.packageId())
                    .toList();
            if (sharers
                    <= inPackage.stream()
                            .filter(cpu -> cpu.coreId() == first.coreId())
                            .count()) {
                return CORE;
            }
            return sharers < inPackage.size() ? NUMA_NODE : PACKAGE;
        }
    }

    public Machine {
        cpus = List.copyOf(cpus);
        numaNodes = List.copyOf(numaNodes);
        caches = List.copyOf(caches);
    }

    /** A machine of equal parts. Every core's first thread is numbered before any second one, as on x86 servers. */
    public static Machine uniform(
            int packages, int numaPerPackage, int coresPerNuma, int threadsPerCore, long bytesPerNuma) {
        double total = (double) packages * numaPerPackage * coresPerNuma * threadsPerCore;
        if (Math.min(Math.min(packages, numaPerPackage), Math.min(coresPerNuma, threadsPerCore)) < 1
                || total > MAX_CPUS) {
            throw new InputException("a node has 1 to " + MAX_CPUS + " CPUs, and at least one of each part");
        }
        int coresPerPackage = numaPerPackage * coresPerNuma;
        int cores = packages * coresPerPackage;
        List<Cpu> cpus = IntStream.range(0, cores * threadsPerCore)
                .mapToObj(id ->
                        new Cpu(id, id % cores / coresPerPackage, id % coresPerPackage, id % cores / coresPerNuma))
                .toList();
        List<NumaNode> numaNodes = IntStream.range(0, packages * numaPerPackage)
                .mapToObj(id -> new NumaNode(id, bytesPerNuma))
                .toList();
        return new Machine(
                cpus,
                numaNodes,
                List.of(
                        new Cache(1, CacheType.DATA, 32 * KIB, 8, Scope.CORE),
                        new Cache(1, CacheType.INSTRUCTION, 32 * KIB, 8, Scope.CORE),
                        new Cache(2, CacheType.UNIFIED, KIB * KIB, 16, Scope.CORE),
                        new Cache(3, CacheType.UNIFIED, 32 * KIB * KIB, 16, Scope.PACKAGE)));
    }

    /** Whether {@link #uniform} makes this machine. */
    public boolean isUniform() {
        int packages = (int) cpus.stream().map(Cpu::packageId).distinct().count();
        int cores = (int) cpus.stream()
                .map(cpu -> List.of(cpu.packageId, cpu.coreId))
                .distinct()
                .count();
        int nodes = numaNodes.size();
        return nodes % packages == 0
                && cores % nodes == 0
                && equals(uniform(
                        packages,
                        nodes / packages,
                        cores / nodes,
                        cpus.size() / cores,
                        numaNodes.getFirst().memoryBytes));
    }

    /** The CPUs of a NUMA node; all of them for -1, the kernel's "no node". */
    public BitSet cpusNear(int numaNode) {
        BitSet near = new BitSet();
        cpus.stream().filter(cpu -> numaNode < 0 || cpu.numaNode == numaNode).forEach(cpu -> near.set(cpu.id));
        return near;
    }
}
