package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchSpec;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real subnet manager, on fabrics that start with none. */
class OpensmTest {
    private static final String LIDS = """
            lid() { echo $(($(FAUXBRIC_NODE=$1 cat /sys/class/infiniband/mlx5_0/ports/1/lid))); }
            """;

    @TempDir
    Path folder;

    private static Shell cold(ClusterSpec spec) {
        return new Shell(spec.withoutSubnetManager());
    }

    /** node1 and node2 on leaves of their own, under two spines. */
    private static ClusterSpec tree() {
        ClusterBuilder tree = new ClusterBuilder();
        tree.addSwitch("spine1", LinkLayer.INFINIBAND, 2).addSwitch("spine2", LinkLayer.INFINIBAND, 2);
        for (int side = 1; side <= 2; side++) {
            tree.addSwitch("leaf" + side, LinkLayer.INFINIBAND, 3)
                    .node("node" + side)
                    .adapter(Catalogue.adapter("connectx-6"));
            tree.cable(new PortName("node" + side + "/mlx5_0", 1), new PortName("leaf" + side, 3));
            tree.cable(new PortName("spine1", side), new PortName("leaf" + side, 1));
            tree.cable(new PortName("spine2", side), new PortName("leaf" + side, 2));
        }
        return tree.build();
    }

    private String opensm(String options) {
        return "cd " + folder + " && export OSM_TMP_DIR=. OSM_CACHE_DIR=.\nopensm -F /dev/null -d 2 -f log " + options
                + " >/dev/null";
    }

    /** Runs a script beside a running opensm, whose process is {@code $sm}, once the subnet is up. */
    private String beside(String options, String script) {
        return LIDS + opensm(options) + """
                 & sm=$!
                trap 'kill -KILL $sm' EXIT
                until grep -qs 'SUBNET UP' log; do kill -0 $sm || exit; sleep 0.02; done
                """ + script;
    }

    private void assertRoutes(ClusterSpec spec, String options, String engine) {
        try (Shell shell = cold(spec)) {
            assertThat(shell.run(opensm("-o " + options) + " && cat log").successfulOut())
                    .contains("SUBNET UP", engine + " tables configured on all switches")
                    .doesNotContain("ERR ");
            Cluster cluster = shell.bridge().cluster();
            cluster.lock().run(() -> {
                AdapterPort first = cluster.defaultNode().ports().getFirst();
                assertThat(cluster.fabric().subnetOf(first))
                        .allMatch(port ->
                                cluster.fabric().route(first, port.lid()).end() == port);
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"minhop", "updn", "ftree", "dfsssp"})
    void anEngineRoutesAFatTree(String engine) {
        assertRoutes(
                Scenarios.load("fat-tree:648").cluster(),
                (engine.equals("dfsssp") ? "-Q -R " : "-R ") + engine,
                engine);
    }

    @Test
    void torus2QosRoutesATorus() throws IOException {
        ClusterSpec torus = Scenarios.load("torus:5x5x5").cluster();
        Map<String, Long> guids =
                torus.switches().stream().collect(Collectors.toMap(SwitchSpec::name, SwitchSpec::guid));
        Files.writeString(
                folder.resolve("torus.conf"),
                "torus 5 5 5\nxp_link 0x%1$x 0x%2$x\nyp_link 0x%1$x 0x%3$x\nzp_link 0x%1$x 0x%4$x\n"
                        .formatted(guids.get("x0y0z0"), guids.get("x1y0z0"), guids.get("x0y1z0"), guids.get("x0y0z1")));
        assertRoutes(torus, "-Q -R torus-2QoS --torus_config torus.conf", "torus-2QoS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibnetdiscover/mixed-loopback-stderr.txt",
                "ibnetdiscover/lab-hdr-edr-fdr.txt",
                "ibnetdiscover/sx6036-qdr-fdr10.txt",
                "ibnetdiscover/ndr-dgx-quantum2.txt",
                "cluster/plafrim-voltaire-qdr.txz"
            })
    void itsDefaultsRouteARecordedFabric(String name) {
        assertRoutes(Scenarios.load(Recordings.require(name).toString()).cluster(), "", "minhop");
    }

    @Test
    void portsWaitInInitForIt() {
        try (Shell shell = cold(tree())) {
            assertThat(shell.run("ibv_devinfo").quietOut()).contains("PORT_INIT");
            assertThat(shell.run(beside("", "FAUXBRIC_NODE=node2 ibv_devinfo; FAUXBRIC_NODE=node2 saquery; sminfo"))
                            .quietOut())
                    .contains("PORT_ACTIVE", "spine2", "SMINFO_MASTER");
        }
    }

    @Test
    void theBytesCountOnExactlyThePortsThatIbtracertNames() {
        try (Shell shell = cold(tree())) {
            String out = shell.run(beside("", TwoSides.line("ib_write_bw -F -n 100") + """
                     >/dev/null
                    ibtracert $(lid node1) $(lid node2)
                    ibnetdiscover -p | while read kind lid port rest; do
                        words=$(perfquery -x $lid $port | sed -n 's/PortRcvData:\\.*//p')
                        [ $words -lt $((100 * 65536 / 4)) ] || echo "carried $lid/$port"
                    done
                    """))
                    .successfulOut();
            List<String> named = Pattern.compile("-> \\w+ port \\{\\w+}\\[(\\d+)] lid (\\d+)")
                    .matcher(out)
                    .results()
                    .map(hop -> "carried " + hop.group(2) + "/" + hop.group(1))
                    .toList();
            assertThat(out.lines().filter(line -> line.startsWith("carried")))
                    .hasSize(4)
                    .containsExactlyInAnyOrderElementsOf(named);
        }
    }

    /** Has the spine on the path die some way into a transfer, whose seven retries are {@code 4 µs << timeout} apart. */
    private Shell.Result killSpine(Shell shell, String before, int timeout) {
        String path = shell.run(LIDS + opensm("-o") + " && rm log && ibtracert $(lid node1) $(lid node2)")
                .successfulOut();
        shell.apply("after 4000 packets switch down " + (path.contains("spine1") ? "spine1" : "spine2"));
        return shell.run(beside("", before + "\n" + TwoSides.line("ib_write_bw -F -n 400 -u " + timeout)));
    }

    @Test
    void aTransferOutlivesItsSpineIfItsRetriesLast() throws IOException {
        try (Shell shell = cold(tree())) {
            assertThat(killSpine(shell, "", 18).successfulOut()).containsPattern("65536 +400 ");
            assertThat(Files.readString(folder.resolve("log"))).contains("num:128");
        }
    }

    @Test
    void aTransferFailsIfTheManagerIsTooLate() {
        try (Shell shell = cold(tree())) {
            assertThat(killSpine(shell, "kill -STOP $sm", 8).err()).contains("Failed status 12");
        }
    }

    @Test
    void partitionsReachVerbs() throws IOException {
        Files.writeString(folder.resolve("parts"), "Default=0x7fff : ALL=limited ;\n");
        try (Shell shell = cold(tree())) {
            shell.run(opensm("-o -P parts")).successfulOut();
            assertThat(shell.run("FAUXBRIC_NODE=node2 cat /sys/class/infiniband/mlx5_0/ports/1/pkeys/0")
                            .quietOut())
                    .isEqualTo("0x7fff\n");
        }
    }

    @Test
    void rdmaCmJoinsGroupsThroughIt() {
        try (Shell shell = cold(tree())) {
            assertThat(shell.run(beside("", """
                    FAUXBRIC_NODE=node2 stdbuf -oL mckey -m 239.1.2.3 -b 198.19.0.2 | {
                        sed '/joined dgid/q'
                        saquery -g && mckey -m 239.1.2.3 -b 198.19.0.1 -s -o >/dev/null && grep 'status 0'
                    }
                    """)).successfulOut())
                    .contains("MGID....................ff12:4001:ffff::f01:203");
        }
    }
}
