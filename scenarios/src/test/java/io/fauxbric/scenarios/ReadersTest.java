package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.InterfaceSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.core.spec.SwitchSpec;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadersTest {
    private static final String ANT = "ant/mlx5_0/1@4 edge/1@9 4xEDR";
    private static final String BEE = "bee/mlx4_0/2@5 edge/2@9 4xFDR10";

    private static AdapterSpec adapter(ClusterSpec spec, int index) {
        return spec.nodes().getFirst().adapters().get(index);
    }

    @Test
    void ibnetdiscoverGroupsAHostsAdaptersAndStartsWhereItRan() {
        ClusterSpec spec = Samples.load("ibnetdiscover.txt");

        assertThat(spec.nodes()).extracting(NodeSpec::name).containsExactly("bee", "ant");
        assertThat(Samples.links(spec)).containsExactly(ANT, BEE, "ant/mlx5_3/1@6 edge/3@9 1xDDR");
        assertThat(adapter(spec, 0).model().name()).isEqualTo("connectx-3");
        assertThat(spec.switches().getFirst())
                .extracting(SwitchSpec::ports, SwitchSpec::deviceId, SwitchSpec::enhancedPort0)
                .containsExactly(8, 0xcb20, true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ports.txt", "iblinkinfo.txt", "iblinkinfo-l.txt"})
    void theOtherFabricListingsGiveTheSameLinks(String sample) {
        assertThat(Samples.links(Samples.load(sample))).containsExactlyInAnyOrder(ANT, BEE);
    }

    @Test
    void anIbsimFileNamesItsNodes() {
        assertThat(Samples.links(Samples.load("ibsim.net")))
                .containsExactly("left/mlx5_0/1@1 top/1@4 4xHDR", "right/mlx5_0/2@3 top/2@4 1xHDR");
    }

    @Test
    void aPortThatWasDownShowsWhatItShowedUntilItComesUp() {
        AdapterPort port = (AdapterPort) new Cluster(Samples.load("ibstat.txt")).port(PortName.parse("node1/mlx5_7/1"));
        assertThat(List.<Object>of(
                        port.state(),
                        port.physicalState(),
                        port.lid(),
                        port.rate().toString()))
                .containsExactly(PortState.DOWN, PhysicalState.LINK_UP, 65535, "4xFDR");

        port.setPlugged(true);

        assertThat(List.<Object>of(port.state(), port.lid())).containsExactly(PortState.ACTIVE, 1);
    }

    @Test
    void ibvDevinfoOverridesTheCatalogue() {
        AdapterSpec adapter = adapter(Samples.load("ibv_devinfo.txt"), 0);

        assertThat(Stream.of(Attributes.MAX_QP, Attributes.MAX_SGE, Attributes.RC_ODP_CAPS)
                        .map(adapter.model()::get))
                .containsExactly(4096, 12, 0b1001);
        assertThat(adapter.ports().getFirst().quirks().activeMtu()).contains(2048);
    }

    @Test
    void aGidTableKeepsItsHoles() {
        AdapterPort port =
                (AdapterPort) new Cluster(Samples.load("show_gids.txt")).port(PortName.parse("node1/mlx5_1/1"));

        assertThat(port.gids().get(2)).isNull();
        assertThat(port.gids().indexOf(Gid.of(InetAddress.ofLiteral("192.0.2.7")), GidType.ROCE_V2))
                .isEqualTo(5);
        assertThat(port.spec().netdev().orElseThrow())
                .extracting(InterfaceSpec::name, InterfaceSpec::mac)
                .containsExactly("fast0", 0x0002c9000040L);
    }

    @Test
    void hwlocVersionThreeHasTypesAsBits() {
        NodeSpec node = Samples.load("hwloc.xml").nodes().getFirst();

        assertThat(node.name()).isEqualTo("ant.example.org");
        assertThat(node.machine().cpus()).containsExactly(new Machine.Cpu(0, 0, 3, 0), new Machine.Cpu(32, 1, 3, 8));
        assertThat(node.adapters())
                .extracting(
                        AdapterSpec::name,
                        AdapterSpec::numaNode,
                        each -> each.pciPath().toString())
                .containsExactly(tuple("mlx5_0", 8, "[0000:80:02.0, 0000:81:00.0]"));
    }

    @Test
    void xmlReadsNoEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("name"), "included");
        String xml = Samples.text("hwloc.xml")
                .replace("SYSTEM \"hwloc2.dtd\"", "[<!ENTITY e SYSTEM '" + file.toUri() + "'>]")
                .replace("ant.example.org", "&e;");

        assertThatThrownBy(() -> Samples.read(xml))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not valid XML");
    }

    @Test
    void slurmGivesAHostOnTwoSwitchesTwoAdapters() {
        assertThat(Samples.load("topology.conf").cables())
                .extracting(cable -> cable.one() + " " + cable.other())
                .contains("cn02/mlx5_0/1 low1/3", "cn02/mlx5_1/1 low2/1", "low1/4 top/1", "low2/3 top/2")
                .hasSize(7);
    }

    @Test
    void aTtarArchiveKeepsItsBytes() {
        assertThat(Samples.load("sysfs.ttar").nodes().getFirst().captured())
                .containsEntry("/sys/class/infiniband/mlx4_0/board_id", new FileSpec.Content("BOARD_7"))
                .containsEntry("/sys/class/infiniband/scif0", new FileSpec.Link("../../devices/virtual/scif0"));
    }

    @Test
    void allOfThemMergeIntoOneCluster() {
        ClusterSpec spec = Samples.load(Stream.concat(Samples.WHOLE.stream(), Stream.of("ibroute.txt"))
                .filter(name -> !List.of("ibsim.net", "sysfs.ttar").contains(name))
                .toArray(String[]::new));

        assertThat(spec.nodes())
                .extracting(NodeSpec::name)
                .containsExactlyInAnyOrder("bee", "ant.example.org", "cn01", "cn02", "cn03");
        NodeSpec ant = spec.nodes().stream()
                .filter(node -> node.name().startsWith("ant"))
                .findFirst()
                .orElseThrow();
        assertThat(ant.adapters())
                .extracting(AdapterSpec::name)
                .containsExactlyInAnyOrder("mlx5_0", "mlx5_1", "mlx5_3", "mlx5_7");
        assertThat(ant.machine().cpus()).hasSize(2);
        assertThat(spec.switches().getFirst().routes()).isEqualTo(Map.of(4, 1, 5, 2, 9, 0));
        assertThat(spec.switches().getFirst().counters())
                .isEqualTo(Map.of(
                        3,
                        Map.of(Counter.SYMBOL_ERROR, 21L, Counter.LINK_DOWNED, 2L, Counter.PORT_XMIT_PACKETS, 900L)));
        assertThat(adapter(spec, 0).ports().getLast())
                .extracting(PortSpec::smLid, PortSpec::counters)
                .containsExactly(9, Map.of(Counter.LINK_ERROR_RECOVERY, 3L, Counter.PORT_XMIT_WAIT, 70_000L));
    }

    @Test
    void onePasteMayHoldSeveralTools() {
        assertThat(Samples.read("$ ibstat\n" + Samples.text("ibstat.txt") + "$ ibv_devinfo\n"
                        + Samples.text("ibv_devinfo.txt")))
                .isEqualTo(Samples.load("ibstat.txt", "ibv_devinfo.txt"));
    }

    @Test
    void hostsThatKeepADefaultNameStayApart() {
        assertThat(Samples.read(Samples.text("ibnetdiscover.txt").replace("ant mlx5_3", "ant mlx5_0"))
                        .nodes())
                .extracting(NodeSpec::name)
                .containsExactly("bee", "ant", "ant-2");
    }

    @Test
    void aScenarioMayNameTheNodesOfARecording() {
        assertThat(Samples.draft(Samples.text("ibnetdiscover.txt"), "cables: bee/mlx4_0/1 edge/8")
                        .finish("a")
                        .cluster()
                        .cables())
                .hasSize(4);
    }

    /** The second file is a sample with one change. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            ibstat.txt        | Base lid: 4 | Base lid: 7   | b:12: conflict: the LID of mlx5_0 port 1 is 7 here, and 4 at a:11
            ibstat.txt        | Rate: 100   | Rate: 40      | b:11: conflict: the rate of ant/mlx5_0 port 1 is 40 Gb/s here, and 4xEDR at a:11
            ibstat.txt        | Active      | Down          | a:11: conflict: the link of ant/mlx5_0 port 1 is up here, and down at b:9
            ibstat.txt        | Base lid: 4 | Base lid:     | b:12: this line has no value
            ports.txt         | 9  1 0x     | 9  5 0x       | b:1: conflict: the far end of 'ant mlx5_0' port 1 is 'MF0;edge:MSB7700/U1' port 5 here
            ibnetdiscover.txt | " lid 4 4xEDR | "           | b:11: this is not a whole line of ibnetdiscover
            ports.txt         | SW     9  2 | x SW   9  2   | b:2: this is not a whole line of ibnetdiscover -p
            ibsim.net         | "left"[1]   | "lift"[1]     | b:2: no Switch or Hca line has the name "lift"
            ibroute.txt       | [0x0-       | [0x4-         | b:1: this is part of a table
            topology.conf     | low[1-2]    | low[1-3]      | b:4: unknown switch 'low3'
            hwloc.xml         | "0x4"       | "four"        | b:21: value: 'four' is not a whole number
            """)
    void aMistakeOrAConflictGetsItsLines(String sample, String from, String to, String message) {
        assertThatThrownBy(() -> Samples.read(
                        Samples.text("ibnetdiscover.txt"), Samples.text(sample).replace(from, to)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aForwardingTableAloneAsksForTheFabric() {
        assertThatThrownBy(() -> Samples.load("ibroute.txt")).hasMessageContaining("add the output of ibnetdiscover");
    }
}
