package io.fauxbric.sysfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTreeTest {
    private static final String MLX5 = "/sys/class/infiniband/mlx5_0";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            connectx-6      | infiniband/mlx5_0/ports/1/rate              | 200 Gb/sec (4X HDR)
            connectx-6      | infiniband/mlx5_0/ports/1/cap_mask          | 0x2251e848
            connectx-6      | infiniband/mlx5_0/ports/1/pkeys/127         | 0x0000
            connectx-6      | infiniband/mlx5_0/ports/1/gid_attrs/types/0 | IB/RoCE v1
            connectx-6      | infiniband/mlx5_0/device/local_cpus         | 0f0f
            connectx-6      | infiniband/mlx5_0/device/net/ib0/type       | 32
            connectx-6      | infiniband_verbs/uverbs0/dev                | 231:192
            connectx-6      | infiniband_mad/issm0/dev                    | 231:64
            connectx-6      | misc/rdma_cm/abi_version                    | 4
            connectx-6-dx   | infiniband/mlx5_0/ports/1/gid_attrs/types/3 | RoCE v2
            connectx-6-dx   | infiniband/mlx5_0/ports/1/gid_attrs/ndevs/3 | eth1
            connectx-6-dx   | infiniband/mlx5_0/ports/1/gids/3            | 0000:0000:0000:0000:0000:ffff:c613:0001
            connectx        | infiniband/mlx4_0/device/net/ib1/dev_port   | 1
            infinihost-3-ex | infiniband/mthca0/hw_rev                    | a0
            qib             | infiniband/qib0/nctxts                      | 16
            cxgb4           | infiniband/cxgb4_0/node_type                | 4: RNIC
            efa             | infiniband/efa_0/ports/1/lid_mask_count     | 1
            """)
    void formatsAsTheKernelDoes(String model, String path, String text) {
        assertThat(TreePaths.read(NodeTree.of(Trees.nodeWith(model)), "/sys/class/" + path))
                .isEqualTo(text + "\n");
    }

    @Test
    void linksAreThoseOfARealTree() {
        Entry.Directory root = NodeTree.of(Trees.nodeWith("connectx-6"));
        assertThat(Stream.of(MLX5, MLX5 + "/device", MLX5 + "/subsystem", MLX5 + "/device/driver")
                        .map(path -> TreePaths.resolve(root, path, false).entry()))
                .containsExactly(
                        new Entry.Link("../../devices/pci0000:00/0000:00:01.0/0000:01:00.0/infiniband/mlx5_0"),
                        new Entry.Link("../../../0000:01:00.0"),
                        new Entry.Link("../../../../../../class/infiniband"),
                        new Entry.Link("../../../../bus/pci/drivers/mlx5_core"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"types/1", "ndevs/1", "ndevs/0"})
    void gidAttributesThatDoNotExistFailOnRead(String file) {
        Entry.Directory root = NodeTree.of(Trees.nodeWith("connectx-6"));
        String path = MLX5 + "/ports/1/gid_attrs/" + file;
        assertThat(TreePaths.resolve(root, path).entry()).isInstanceOf(Entry.File.class);
        Trees.assertFails(Errno.EINVAL, () -> TreePaths.read(root, path));
    }

    @Test
    void anIwarpAdapterHasNoMadsPkeysOrPortCounters() {
        Entry.Directory root = NodeTree.of(Trees.nodeWith("cxgb4"));
        assertThat(Trees.list(root, "/dev/infiniband")).containsExactly("rdma_cm", "uverbs0");
        assertThat(Trees.list(root, "/sys/class/infiniband/cxgb4_0/ports/2"))
                .contains("gids")
                .doesNotContain("pkeys", "counters");
    }

    @Test
    void filesFollowTheModel() {
        Node node = Trees.nodeWith("connectx-6");
        Entry.Directory root = NodeTree.of(node);
        assertThat(TreePaths.read(root, MLX5 + "/ports/1/state")).isEqualTo("4: ACTIVE\n");
        node.adapter("mlx5_0").port(1).setPlugged(false);
        assertThat(Stream.of(
                                "ports/1/state",
                                "ports/1/phys_state",
                                "ports/1/counters/link_downed",
                                "device/net/ib0/operstate")
                        .map(file -> TreePaths.read(root, MLX5 + "/" + file)))
                .containsExactly("1: DOWN\n", "2: Polling\n", "1\n", "down\n");
    }

    @Test
    void overridesGoThroughLinks() {
        Node node = Trees.nodeWith("connectx-6");
        node.override(MLX5 + "/device/local_cpus", FileSpec.Content.line("0"));
        node.override(MLX5 + "/ports/1/rate", new FileSpec.Failing(Errno.EIO));
        node.override(MLX5 + "/fw_ver", new FileSpec.Missing());
        node.override("/sys/no/such/file", new FileSpec.Missing());
        Entry.Directory root = NodeTree.of(node);
        assertThat(TreePaths.read(root, "/sys/bus/pci/devices/0000:01:00.0/local_cpus"))
                .isEqualTo("0\n");
        Trees.assertFails(Errno.EIO, () -> TreePaths.read(root, MLX5 + "/ports/1/rate"));
        assertThat(Trees.list(root, MLX5)).contains("node_guid").doesNotContain("fw_ver");
        assertThat(Trees.list(root, "/sys")).doesNotContain("no");
    }

    @Test
    void aRemovedAdapterLeavesNothingEvenIfOverridden() {
        Node node = Trees.nodeWith("connectx-6");
        node.override(MLX5 + "/device/local_cpus", FileSpec.Content.line("0"));
        node.override("/sys/class/infiniband_verbs/uverbs0/abi_version", FileSpec.Content.line("1"));
        node.adapter("mlx5_0").remove();
        Entry.Directory root = NodeTree.of(node);
        assertThat(Trees.list(root, "/sys/class/infiniband")).isEmpty();
        assertThat(Trees.list(root, "/sys/class/infiniband_verbs")).containsExactly("abi_version");
        assertThat(Trees.list(root, "/sys/class/net")).containsExactly("eth0", "lo");
        assertThat(Trees.list(root, "/sys/bus/pci/devices")).containsExactly("0000:00:00.0", "0000:00:01.0");
        assertThat(Trees.list(root, "/dev/infiniband")).containsExactly("rdma_cm");
    }

    @Test
    void devicesPastTheFixedMinorsHaveNumbersOfTheirOwn() {
        Entry.Directory root = NodeTree.of(
                Trees.nodeOf(node -> IntStream.range(0, 33).forEach(_ -> node.adapter(Catalogue.adapter("connectx")))));
        assertThat(Trees.list(root, "/sys/dev/char"))
                .hasSize(33 + 2 * 66 + 1)
                .contains("231:223", "231:63", "231:127")
                .doesNotContain("231:224", "231:128");
    }

    @Test
    void eachNodeKeepsItsOwnBootId() {
        Function<String, String> bootId = name -> TreePaths.read(
                NodeTree.of(new Cluster(ClusterSpec.pair(Catalogue.adapter("qib"))).node(name)),
                "/proc/sys/kernel/random/boot_id");
        assertThat(bootId.apply("node1")).isEqualTo(bootId.apply("node1")).isNotEqualTo(bootId.apply("node2"));
    }

    @Test
    void masksHaveTheWidthOfTheMachine() {
        BitSet set = BitSet.valueOf(new long[] {0x81_0000_0f01L});
        assertThat(CpuSets.mask(set, 42)).isEqualTo("081,00000f01");
        assertThat(CpuSets.list(set)).isEqualTo("0,8-11,32,39");
        assertThat(CpuSets.parseMask("081,00000f01")).isEqualTo(set);
    }
}
