package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.sysfs.CapturedNode;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeCapture;
import io.fauxbric.sysfs.TreeWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Captures of real machines, as nodes. */
class RecordedHostTest {
    private static final String HOST = "sysfs/connectx3-fdr-host";
    private static final String LSTOPO =
            "HWLOC_DONT_ADD_VERSION_INFO=1 HWLOC_XML_EXPORT_SUPPORT=0 HWLOC_DEBUG_SORT_CHILDREN=1"
                    + " lstopo-no-graphics -v --of xml --whole-io";
    private static final Map<String, Map<String, FileSpec>> UNPACKED = new HashMap<>();

    @TempDir
    static Path scratch;

    /** The capture that an archive holds once it is unpacked {@code into} a folder of the tree. */
    private static Map<String, FileSpec> unpack(String archive, String into, int strip) throws IOException {
        if (!UNPACKED.containsKey(archive)) {
            Path root = Files.createTempDirectory(scratch, "capture");
            Shell.run(new ProcessBuilder(
                            "tar",
                            "-xf",
                            Recordings.require(archive).toString(),
                            "--strip-components=" + strip,
                            "-C",
                            Files.createDirectories(root.resolve(into)).toString()))
                    .successfulOut();
            UNPACKED.put(archive, TreeCapture.read(root));
        }
        return Objects.requireNonNull(UNPACKED.get(archive));
    }

    private static Map<String, FileSpec> host() throws IOException {
        return unpack(HOST + ".tar.bz2", "", 1);
    }

    private static ClusterSpec clusterOf(Map<String, FileSpec> capture) {
        ClusterBuilder cluster = new ClusterBuilder();
        CapturedNode.addTo(cluster, capture);
        return cluster.build();
    }

    @Test
    void writtenBackItIsTheCaptureAndGivesTheRecordedTopology() throws IOException {
        Path dir = scratch.resolve("written");
        TreeWriter.write(NodeTree.of(new Cluster(clusterOf(host())).node("c412-603")), dir);

        Map<String, FileSpec> written = TreeCapture.read(dir);
        assertThat(host().entrySet())
                .filteredOn(file -> !withoutFinalSlash(file.getValue()).equals(written.get(file.getKey())))
                .extracting(Map.Entry::getKey)
                .allMatch(path ->
                        path.matches(".*/(infiniband_(verbs|mad)/.*|ib0/(ifindex|iflink|uevent|speed|duplex))"));
        String xml = Shell.run(new ProcessBuilder("sh", "-c", "HWLOC_FSROOT=$PWD HWLOC_COMPONENTS=linux,stop " + LSTOPO)
                        .directory(dir.toFile()))
                .successfulOut();
        assertThat(withoutIndexes(xml)).isEqualTo(recordedXml());
    }

    @Test
    void realToolsSeeTheRecordedMachine() throws IOException {
        try (Shell shell = new Shell(clusterOf(host()))) {
            assertThat(outline(shell.run(LSTOPO).quietOut())).isEqualTo(outline(recordedXml()));
            assertThat(shell.run("ibstat").quietOut())
                    .containsSubsequence(
                            "CA 'mlx4_0'",
                            "MT4099",
                            "2.11.500",
                            "0x0002c90300f9bfa0",
                            "State: Active",
                            "Rate: 56",
                            "Base lid: 932",
                            "0x02514868",
                            "0x0002c90300f9bfa1");
            shell.apply("link down c412-603/mlx4_0/1");
            assertThat(shell.run("ibstat").quietOut()).contains("State: Down");
            shell.apply("device remove c412-603/mlx4_0");
            assertThat(shell.run("ls /sys/class/infiniband /sys/class/net /sys/bus/pci/devices")
                            .quietOut())
                    .contains("eth1")
                    .doesNotContain("mlx4_0", "ib0", "0000:82:00.0");
        }
    }

    @Test
    void aPartialCaptureIsCompletedFromTheCatalogue() throws IOException {
        try (Shell shell =
                new Shell(clusterOf(unpack("sysfs/h100-connectx7-bluefield3.tar.gz", "sys/class/infiniband", 0)))) {
            List<String> lines =
                    shell.run("ibstat").quietOut().lines().map(String::strip).toList();
            assertThat(Stream.of(
                                    "CA type: MT4129",
                                    "Rate: 400",
                                    "CA type: MT41692",
                                    "Link layer: Ethernet",
                                    "State: Active")
                            .map(line -> Collections.frequency(lines, line)))
                    .containsExactly(8, 8, 1, 1, 9);
            assertThat(shell.run(
                                    "cd /sys/class/infiniband/mlx5_0/ports/1 && cat counters/port_xmit_data hw_counters/rx_write_requests hw_counters/rx_dct_connect")
                            .quietOut()
                            .lines())
                    .containsExactly("230442669431839", "3809045607", "422237");
        }
    }

    /** Java cannot make a link whose target ends in a slash. */
    private static FileSpec withoutFinalSlash(FileSpec file) {
        return file instanceof FileSpec.Link link
                ? new FileSpec.Link(Path.of(link.target()).toString())
                : file;
    }

    private static String recordedXml() throws IOException {
        return Files.readString(Recordings.require(HOST + ".output"));
    }

    /** An object's index depends on the order of discovery. */
    private static String withoutIndexes(String xml) {
        return xml.replaceAll(" gp_index=\"\\d+\"", "");
    }

    /** The objects, their CPU sets and the ports' details. On a live system hwloc adds names, as from the PCI id database. */
    private static List<String> outline(String xml) {
        return withoutIndexes(xml)
                .replace("/>", ">")
                .lines()
                .filter(line -> line.contains("<object") || line.contains("<info name=\"Port"))
                .toList();
    }
}
