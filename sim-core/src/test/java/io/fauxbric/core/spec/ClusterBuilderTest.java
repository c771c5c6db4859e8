package io.fauxbric.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.catalogue.Catalogue;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ClusterBuilderTest {
    @Property(seed = "1", tries = 100)
    void whatIsAssignedIsUnique(
            @ForAll @Size(min = 1, max = 5) List<@IntRange(max = 40) Integer> adapters,
            @ForAll @IntRange(min = 1, max = 8) int numaNodes,
            @ForAll @IntRange(max = 3) int lmc) {
        ClusterBuilder cluster = new ClusterBuilder();
        for (int i = 0; i < adapters.size(); i++) {
            NodeBuilder node = cluster.node("node" + i).machine(Machine.uniform(numaNodes, 1, 1, 1, 1L << 30));
            for (int j = 0; j < adapters.get(i); j++) {
                node.adapter(Catalogue.adapter("connectx-3").with("ports", "2"))
                        .numaNode(j / 2 % numaNodes)
                        .port(1)
                        .lmc(lmc);
            }
        }
        ClusterSpec spec = cluster.build();
        List<PortSpec> ports = spec.nodes().stream()
                .flatMap(node -> node.adapters().stream())
                .flatMap(adapter -> adapter.ports().stream())
                .toList();
        assertThat(ports.stream()
                        .flatMap(port -> IntStream.range(port.lid(), port.lid() + (1 << port.lmc()))
                                .boxed()))
                .doesNotHaveDuplicates();
        assertThat(ports)
                .allMatch(port -> port.lid() % (1 << port.lmc()) == 0)
                .extracting(PortSpec::guid)
                .doesNotHaveDuplicates();
        assertThat(ports.stream().flatMap(port -> port.netdev().orElseThrow().addresses().stream()))
                .doesNotHaveDuplicates();
        assertThat(spec.nodes())
                .allSatisfy(node -> assertThat(node.adapters().stream().flatMap(adapter -> adapter.pciPath().stream()))
                        .doesNotHaveDuplicates());
    }
}
