package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real tools on a tree that was written to disk, with no bridge. */
class WrittenTreeTest {
    private static String run(Path dir, String line) throws IOException {
        ClusterBuilder cluster = new ClusterBuilder();
        NodeBuilder node = cluster.node("node1").machine(Machine.uniform(2, 2, 5, 2, 1L << 34));
        node.adapter(Catalogue.adapter("connectx-6")).numaNode(3);
        node.adapter(Catalogue.adapter("cxgb4"))
                .pciPath(Stream.of("00:02.0", "10:00.0", "11:04.0", "13:00.4")
                        .map(PciAddress::parse)
                        .toList());
        TreeWriter.write(NodeTree.of(new Cluster(cluster.build()).defaultNode()), dir);
        return Shell.run(new ProcessBuilder("sh", "-c", line).directory(dir.toFile()))
                .quietOut();
    }

    @Test
    void hwlocFindsTheMachineAndItsAdapters(@TempDir Path dir) throws IOException {
        assertThat(run(dir, "HWLOC_FSROOT=$PWD HWLOC_COMPONENTS=linux,stop lstopo-no-graphics -v"))
                .contains("2 Package", "4 NUMANode", "20 Core", "40 PU", "2 L3Cache", "total=67108864KB")
                .containsSubsequence(
                        "buses=0000:[10-13]",
                        "buses=0000:[11-13]",
                        "buses=0000:[13-13]",
                        "cxgb4_0",
                        "NUMANode L#3",
                        "link=31.51GB/s",
                        "mlx5_0");
    }

    @Test
    void lspciDecodesTheConfigurationSpace(@TempDir Path dir) throws IOException {
        assertThat(
                        run(
                                dir,
                                "PATH=$PATH:/usr/sbin lspci -A linux-sysfs -O sysfs.path=sys/bus/pci -n -vvv -s c0:01.0 2>&1; lspci -A linux-sysfs -O sysfs.path=sys/bus/pci -n -vvv -s c1: 2>&1"))
                .containsSubsequence(
                        "primary=c0, secondary=c1, subordinate=c1",
                        "Root Port",
                        "c1:00.0 0207: 15b3:101b",
                        "NUMA node: 3",
                        "(64-bit, prefetchable) [size=1M]",
                        "Endpoint",
                        "Speed 16GT/s",
                        "Width x16",
                        "Kernel driver in use: mlx5_core");
    }
}
