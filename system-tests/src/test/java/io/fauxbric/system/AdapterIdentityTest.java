package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.Node;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.NodeBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How libibverbs and libibumad tell adapters apart. */
class AdapterIdentityTest {
    /** The last column holds {@code enum ibv_node_type} and {@code enum ibv_transport_type}; -1 is unknown in both. */
    @ParameterizedTest
    @CsvSource({
        "1, 1: CA, 1 0",
        "2, 2: switch, 2 0",
        "3, 3: router, 3 0",
        "4, 4: RNIC, 4 1",
        "0, 0: <unknown>, -1 -1",
        "99, 99: <unknown>, -1 -1"
    })
    void theNodeTypeDecidesTheTransport(String type, String sysfs, String verbs) {
        try (Shell shell =
                new Shell(ClusterSpec.pair(Catalogue.adapter("connectx-6").with("node_type", type)))) {
            String program = Programs.build("node_types", "-libverbs");
            assertThat(shell.run("cat /sys/class/infiniband/mlx5_0/node_type && " + program)
                            .quietOut()
                            .lines())
                    .containsExactly(sysfs, verbs);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            infinihost,             mthca0|MT23108|,                                 10
            infinihost-3-ex-compat, mthca0|MT25208 (MT23108 compat mode)|4.8.930|,   20
            infinihost-3-lx,        mthca0|MT25204|1.0.800|,                         10
            connectx-sdr,           mlx4_0|MT25408|,                                 10
            connectx-ddr,           mlx4_0|MT25418|,                                 20
            connectx,               mlx4_0|MT26428|2.9.1000|,                        40
            connectx-3,             mlx4_0|MT4099|2.42.5000|,                        56
            connectx-6-dx,          mlx5_0|MT4125|22.38.1002|,                       100
            connectx-7,             mlx5_0|MT4129|28.41.1000|,                       400
            qib,                    qib0|InfiniPath_QLE7340|0.0.0|,                  40
            hfi1,                   hfi1_0||1.27.0|,                                 100
            irdma,                  irdma0||1.54|,                                   100
            """)
    void umadGivesTheTypeAndRateOfRealAdapters(String model, String identity, int rate) {
        assertThat(listed(ClusterSpec.pair(Catalogue.adapter(model)), 32))
                .singleElement()
                .asString()
                .startsWith(identity)
                .contains("|" + rate + " ");
    }

    @Test
    void umadListsEveryFamilyThatHasMadsAndNoOther() {
        ClusterSpec spec = nodeWith(Catalogue.adapterNames());
        Node node = new Cluster(spec).defaultNode();
        assertThat(listed(spec, 32))
                .containsExactlyInAnyOrderElementsOf(node.adapters().stream()
                        .filter(adapter -> Set.of(Protocol.IB, Protocol.OPA)
                                .contains(adapter.model().get(Attributes.PROTOCOL)))
                        .map(AdapterIdentityTest::line)
                        .toList());
    }

    @Test
    void aNodeWith32AdaptersFillsAListOf20() {
        ClusterSpec spec = nodeWith(Collections.nCopies(32, "connectx-7"));
        assertThat(listed(spec, 32))
                .containsExactlyInAnyOrderElementsOf(new Cluster(spec)
                        .defaultNode().adapters().stream()
                                .map(AdapterIdentityTest::line)
                                .toList())
                .hasSize(32);
        assertThat(listed(spec, 20)).hasSize(20);
    }

    private static String line(Adapter adapter) {
        AdapterModel model = adapter.model();
        StringJoiner line = new StringJoiner("|")
                .add(adapter.name())
                .add(model.find(Attributes.HCA_TYPE).orElse(""))
                .add(model.get(Attributes.FW_VER))
                .add(Long.toHexString(adapter.spec().nodeGuid()))
                .add(Long.toHexString(adapter.spec().systemImageGuid()));
        for (AdapterPort port : adapter.ports()) {
            // A RoCE port's GUID is made from its MAC address.
            long guid = port.isRoce()
                    ? GidTable.linkLocal(port.netdev().orElseThrow().mac()).interfaceId()
                    : port.guid();
            line.add(model.get(Attributes.RATE).deciGbps() / 10 + " " + Long.toHexString(guid));
        }
        return line.toString();
    }

    private static ClusterSpec nodeWith(List<String> models) {
        ClusterBuilder cluster = new ClusterBuilder();
        NodeBuilder node = cluster.node("node1");
        models.forEach(model -> node.adapter(Catalogue.adapter(model)));
        return cluster.build();
    }

    private static List<String> listed(ClusterSpec spec, int most) {
        try (Shell shell = new Shell(spec)) {
            return shell.run(Programs.build("umad_cas", "-libumad") + " " + most)
                    .quietOut()
                    .lines()
                    .toList();
        }
    }
}
