package io.fauxbric.sysfs;

import io.fauxbric.core.spec.Machine;
import java.util.List;
import java.util.StringJoiner;

/** Memory sizes and huge pages. All memory is free, and no huge page is reserved. */
final class MemoryFiles {
    private static final int KIB = 1024;
    private static final List<Integer> HUGE_PAGE_KIB = List.of(2048, 1_048_576);

    private MemoryFiles() {}

    static String meminfo(Machine machine) {
        long kib = machine.numaNodes().stream()
                        .mapToLong(Machine.NumaNode::memoryBytes)
                        .sum()
                / KIB;
        StringJoiner lines = new StringJoiner("\n");
        List.of("MemTotal", "MemFree", "MemAvailable").forEach(key -> lines.add(size(key, kib)));
        List.of("Buffers", "Cached", "SwapCached", "SwapTotal", "SwapFree", "Shmem")
                .forEach(key -> lines.add(size(key, 0)));
        List.of("Total", "Free", "Rsvd", "Surp")
                .forEach(key -> lines.add("%-19s%5d".formatted("HugePages_" + key + ":", 0)));
        return lines.add(size("Hugepagesize", HUGE_PAGE_KIB.getFirst()))
                .add(size("Hugetlb", 0))
                .toString();
    }

    static void addToNumaNode(Folder folder, Machine.NumaNode node) {
        String prefix = "Node " + node.id() + " ";
        StringJoiner lines = new StringJoiner("\n" + prefix, prefix, "");
        lines.add(size("MemTotal", node.memoryBytes() / KIB))
                .add(size("MemFree", node.memoryBytes() / KIB))
                .add(size("MemUsed", 0));
        List.of("Total", "Free", "Surp").forEach(key -> lines.add("%-17s%5d".formatted("HugePages_" + key + ":", 0)));
        folder.text("meminfo", lines);
        addHugePages(folder, List.of("nr", "free", "surplus"));
    }

    static void addPageSizes(Folder mm) {
        addHugePages(mm, List.of("nr", "free", "surplus", "resv", "nr_overcommit"));
        mm.dir("transparent_hugepage")
                .text("enabled", "always [madvise] never")
                .text("hpage_pmd_size", HUGE_PAGE_KIB.getFirst() * KIB);
    }

    private static void addHugePages(Folder parent, List<String> counts) {
        for (int kib : HUGE_PAGE_KIB) {
            Folder pool = parent.dir("hugepages/hugepages-" + kib + "kB");
            counts.forEach(count -> pool.text(count + "_hugepages", 0));
        }
    }

    private static String size(String key, long kib) {
        return "%-16s%8d kB".formatted(key + ":", kib);
    }
}
