package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ScenarioWriterTest {
    /** Changes to the {@code i}th node, which keep it apart from the others. */
    private static final List<BiConsumer<NodeBuilder, Integer>> CHANGES = List.of(
            (node, i) -> node.machine(Machine.uniform(3, 2, 5, 1, 3_000_000L << i)),
            (node, i) -> node.memlockBytes(64L << (10 * i)),
            (node, i) -> node.address(IpPrefix.parse("192.0.2." + (i + 1) + "/24")),
            (node, _) -> node.adapter(Catalogue.adapter("cxgb4").with("max_qp", "64")),
            (node, _) -> node.adapter(Catalogue.adapter("efa")),
            (node, _) -> node.adapter("ibp" + node.adapters().size(), Catalogue.adapter("connectx-3"))
                    .numaNode(-1),
            (node, i) -> node.adapters().getFirst().nodeGuid(0x1000L * (i + 1)),
            (node, _) -> node.adapters()
                    .getLast()
                    .pciPath(List.of(new PciAddress(7, node.adapters().size(), 0, 0))),
            (node, i) -> port(node).lid(4 * i + 4),
            (node, _) -> port(node).lmc(2).pkeys(List.of(0x7fff, 0x8001)),
            (node, _) -> port(node).rate(LinkRate.parse("1xSDR")).mtu(4092),
            (node, i) -> port(node).netdev("fast0").mac(i).addresses(List.of()),
            (node, _) -> port(node).noNetdev(),
            (node, _) -> node.adapters().getLast().ports().getLast().uncabled());

    record Host(List<Integer> changes, Optional<String> text) {}

    private static PortBuilder port(NodeBuilder node) {
        return node.adapters().getFirst().port(1);
    }

    @Provide
    Arbitrary<List<Host>> hosts() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.of("", "null", "~\n", "a: b", " x ", "# c\n", "1\n\n", "[", "- a\n", "é\n"),
                Arbitraries.strings().withCharRange('\0', '\u00ff').ofMaxLength(20));
        return Combinators.combine(
                        Arbitraries.integers()
                                .between(0, CHANGES.size() - 1)
                                .list()
                                .ofMaxSize(4),
                        text.optional(0.3))
                .as(Host::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Property(tries = 100, seed = "1")
    void aClusterReadsBackTheSame(@ForAll("hosts") List<Host> hosts, @ForAll boolean ownSwitch) {
        ClusterBuilder cluster = new ClusterBuilder();
        if (ownSwitch) {
            cluster.addSwitch("leaf", LinkLayer.INFINIBAND, 8);
        }
        for (int i = 0; i < hosts.size(); i++) {
            NodeBuilder node = cluster.node("cn0" + i);
            node.adapter(Catalogue.adapter("connectx-6"));
            for (int change : hosts.get(i).changes) {
                CHANGES.get(change).accept(node, i);
            }
            hosts.get(i)
                    .text
                    .ifPresent(text -> node.override(
                                    "/sys/note", FileSpec.Content.of(text.getBytes(StandardCharsets.UTF_8)))
                            .adapters()
                            .getFirst()
                            .description(text));
            if (ownSwitch) {
                cluster.cable(new PortName(node.name() + "/mlx5_0", 1), new PortName("leaf", i + 1));
            }
        }
        Scenario scenario =
                new Scenario(cluster.build(), List.of(Event.parse("at 1s..2s sysfs cn00 /sys/note = a: #b")));

        String yaml = ScenarioWriter.write(scenario);

        assertThat(Scenarios.parse(yaml, "written")).as(yaml).isEqualTo(scenario);
    }

    @Test
    void leavesOutDefaultsAndFoldsRanges() {
        String yaml = """
                version: 1
                nodes:
                  cn[08-11]: {}
                  login:
                    machine: {packages: 1}
                    adapters:
                      - {model: connectx-3, numa: none}
                    files:
                      /sys/class/infiniband/mlx4_0/board_id: {missing: true}
                switches:
                  leaf[1-2]: {}
                  spine:
                    description: top
                    routes: {1: [1, 2]}
                    counters: {2: {symbol_error: 3}}
                cables:
                  - cn[08-11]/mlx5_0/1 leaf1/[1-4]
                  - leaf1/36 leaf2/36 1xQDR
                events:
                  - at 2s link down leaf1/36
                """;

        assertThat(ScenarioWriter.write(Scenarios.parse(yaml, "short"))).isEqualTo(yaml);
    }

    @Test
    void saysWhatItLeftOut() {
        ClusterBuilder cluster = new ClusterBuilder();
        cluster.node("host").override("/sys/x", new FileSpec.Link("y"));

        assertThat(ScenarioWriter.write(new Scenario(cluster.build(), List.of())))
                .startsWith("# Left out: host's links, directories");
    }

    @Test
    void hostsOfTwoSubnetsMayHaveOneLid() {
        Scenario scenario = Scenarios.parse("""
        nodes:
          cn1: {adapters: {port: {1: {lid: 7}}}}
          cn2: {adapters: {port: {1: {lid: 7}}}}
        switches: s[1-2]
        cables: cn[1-2]/mlx5_0/1 s[1-2]/1
        """, "two subnets");

        assertThat(Scenarios.parse(ScenarioWriter.write(scenario), "written")).isEqualTo(scenario);
    }
}
