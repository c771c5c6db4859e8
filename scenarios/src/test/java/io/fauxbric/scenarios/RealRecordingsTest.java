package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Public recordings of real machines, against the counts that were made of them independently. */
class RealRecordingsTest {
    private static String path(String name) {
        Path path = Path.of(System.getProperty("fauxbric.checkout"), "../shared/recordings", name);
        assumeTrue(Files.exists(path), "the recordings are not beside this checkout");
        return path.toString();
    }

    private static ClusterSpec load(String name) {
        return Scenarios.load(path(name)).cluster();
    }

    private static String tally(Stream<String> items) {
        return items.collect(Collectors.groupingBy(item -> item, TreeMap::new, Collectors.counting()))
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ibnetdiscover/sdr-2009-tiny.txt         | 1   | 2    | 0  | {4xSDR=2}
            ibnetdiscover/mixed-loopback-stderr.txt | 2   | 6    | 0  | {4xEDR=4, 4xFDR=3, 4xQDR=2, 4xSDR=1}
            ibnetdiscover/lab-hdr-edr-fdr.txt       | 2   | 13   | 0  | {4xEDR=2, 4xFDR=12, 4xFDR10=1, 4xHDR=1}
            ibnetdiscover/sx6036-qdr-fdr10.txt      | 8   | 144  | 0  | {4xFDR10=47, 4xQDR=145}
            ibnetdiscover/ndr-dgx-quantum2.txt      | 40  | 582  | 0  | {4xNDR=1114}
            ibnetdiscover/hdr-selene-storage.txt    | 160 | 1247 | 0  | {4xEDR=320, 4xHDR=2966}
            ibnetdiscover/qdr-is5600-colorado.txt   | 214 | 1356 | 0  | {4xQDR=4168}
            ibnetdiscover/ports-edr-excerpt.txt     | 4   | 3    | 0  | {4xEDR=4}
            cluster/avakas-qlogic-qdr.txz           | 25  | 281  | 25 | {4xDDR=1, 4xQDR=568}
            cluster/plafrim-voltaire-qdr.txz        | 9   | 125  | 9  | {4xDDR=32, 4xQDR=163, 4xSDR=6}
            iblinkinfo/is4-18-port-qdr.txt          | 1   | 8    | 0  | {4xQDR=9}
            slurm/circe-topology.conf               | 5   | 80   | 0  | {4xHDR=80}
            """)
    void aFabricHasItsSwitchesAdaptersTablesAndLinks(
            String name, int switches, int adapters, int tables, String rates) {
        ClusterSpec spec = load(name);

        assertThat(spec.switches())
                .hasSize(switches)
                .filteredOn(each -> !each.routes().isEmpty())
                .hasSize(tables);
        assertThat(spec.cables().stream()
                        .flatMap(cable ->
                                Stream.of(cable.one().device(), cable.other().device()))
                        .filter(device -> device.contains("/"))
                        .distinct())
                .hasSize(adapters);
        assertThat(tally(Samples.links(spec).stream().map(link -> link.substring(link.lastIndexOf(' ') + 1))))
                .isEqualTo(rates);
    }

    @Test
    void everyHwlocFileOfAnArchiveGivesItsHostAMachine() {
        assertThat(load("cluster/avakas-qlogic-qdr.txz").nodes())
                .filteredOn(node -> !node.machine().equals(Machine.DEFAULT))
                .hasSize(276);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sysfs/connectx3-fdr-host.tar.bz2       | {connectx-3 ACTIVE 56=1}
            sysfs/h100-connectx7-bluefield3.tar.gz | {bluefield-3 ACTIVE 200=1, connectx-7 ACTIVE 400=8}
            ibstat/h100-connectx7-some-down.txt    | {connectx-6-dx ACTIVE 100=1, connectx-6-dx DOWN 40=3, connectx-7 ACTIVE 400=8}
            ibstat/bluefield3-down-linkup.txt      | {bluefield-3 DOWN 100=1}
            ibstatus/a100-hdr-unknown-gid.txt      | {connectx-6 ACTIVE 200=8, connectx-6-dx ACTIVE 40=1}
            ibv_devinfo/connectx-qdr-mt26428-v.txt | {connectx ACTIVE 40=1, connectx INIT 40=1}
            """)
    void aHostHasItsModelsStatesAndRates(String name, String ports) {
        assertThat(tally(new Cluster(load(name))
                        .defaultNode().ports().stream()
                                .map(port -> port.device().model().name() + " " + port.state() + " "
                                        + port.rate().deciGbps() / 10)))
                .isEqualTo(ports);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sysfs/procfs-hfi1-mlx4-mlx5.ttar    | hfi1_0/1 mlx4_0/1 mlx4_0/2 mlx5_0/1
            sysfs/node-exporter-i40iw-mlx4.ttar | i40iw0/1 mlx4_0/1 mlx4_0/2
            """)
    void aFixtureHasItsPorts(String name, String ports) {
        assertThat(new Cluster(load(name)).defaultNode().ports())
                .extracting(port -> port.toString().replace("node1/", ""))
                .containsExactly(ports.split(" "));
    }

    @Test
    void showGidsGivesEveryGid() {
        List<GidType> types = new Cluster(load("show_gids/six-mlx5-devices.txt"))
                .defaultNode().ports().stream()
                        .flatMap(port ->
                                IntStream.range(0, 8).mapToObj(port.gids()::get).filter(Objects::nonNull))
                        .map(GidTable.Entry::type)
                        .toList();

        assertThat(types).hasSize(17).filteredOn(GidType.ROCE_V2::equals).hasSize(8);
    }

    @Test
    void aCaptureAndHwlocsViewOfItAgree() {
        assertThat(Scenarios.load(List.of(
                                path("sysfs/connectx3-fdr-host.tar.bz2"), path("sysfs/connectx3-fdr-host.output")))
                        .cluster()
                        .nodes())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sysfs/connectx3-fdr-host.tar.bz2",
                "sysfs/h100-connectx7-bluefield3.tar.gz",
                "hwloc-xml/lassen-power9-mlx5.xml",
                "hwloc-xml/quartz-omnipath.xml",
                "hwloc-xml/usnic-many-vfs.xml",
                "hwloc-xml/aws-g4dn-efa.xml",
                "cluster/plafrim-voltaire-qdr.txz",
                "ibnetdiscover/mixed-loopback-stderr.txt",
                "ibstat/mthca-mt25208-two-subnets.txt",
                "ibstat/h100-connectx7-some-down.txt",
                "ibv_devinfo/irdma-e810-v.txt",
                "ibv_devinfo/connectx-qdr-mt26428-v.txt",
                "counters/perfquery-extended-switch.txt"
            })
    void anImportLoadsBackToTheSameCluster(String name) {
        assertThat(Scenarios.parse(Scenarios.toYaml(List.of(path(name)), _ -> {}), "imported")
                        .cluster())
                .isEqualTo(load(name));
    }
}
