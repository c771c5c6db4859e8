package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Route;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapesTest {
    private static List<String> cables(String name) {
        return Scenarios.load(name).cluster().cables().stream()
                .map(cable -> cable.one() + " " + cable.other())
                .toList();
    }

    /** A full tree of radix k has k*k/2 hosts on 3k/2 switches, or k*k*k/4 on 5k*k/4. */
    @ParameterizedTest
    @CsvSource({
        "fat-tree:648, 648, 54, 1296",
        "fat-tree:11664, 11664, 1620, 34992",
        "fat-tree:16:levels=3, 16, 20, 48",
        "fat-tree:96:radix=16:oversubscription=3, 96, 12, 128",
        "fat-tree:800:switch=quantum, 800, 60, 1600",
        "dragonfly:72, 72, 36, 162",
        "torus:4x3x5:per_switch=2, 120, 60, 300",
        "torus:5x5:roce, 25, 25, 75"
    })
    void aShapeHasItsParts(String name, int nodes, int switches, int cables) {
        ClusterSpec spec = Scenarios.load(name).cluster();

        assertThat(List.of(
                        spec.nodes().size(),
                        spec.switches().size(),
                        spec.cables().size()))
                .containsExactly(nodes, switches, cables);
    }

    @Test
    void portsComeInTheirDocumentedOrder() {
        assertThat(cables("fat-tree:16:levels=3"))
                .contains("node16/mlx5_0/1 leaf8/2", "leaf4/3 spine3/2", "spine4/4 core4/2");
        assertThat(cables("fat-tree:8:rails=2:radix=8"))
                .contains("node2/mlx5_0/1 leaf1/2", "node2/mlx5_1/1 leaf2/2", "node5/mlx5_1/1 leaf4/1");
        assertThat(cables("torus:3x3x3"))
                .contains("x2y0z0/1 x0y0z0/2", "x1y1z1/3 x1y2z1/4", "x0y0z2/5 x0y0z0/6", "node2/mlx5_0/1 x1y0z0/7");
    }

    @Property(seed = "1", tries = 60)
    void everyNodeIsAFewHopsFromTheFirst(
            @ForAll @IntRange(min = 2, max = 900) int nodes, @ForAll @IntRange(max = 3) int kind) {
        String name = List.of(
                        "fat-tree:%d", "fat-tree:%d:levels=3:oversubscription=2", "fat-tree:%d:rails=3", "dragonfly:%d")
                .get(kind)
                .formatted(nodes);
        Cluster cluster = new Cluster(Scenarios.load(name).cluster());
        AdapterPort last = cluster.node("node" + nodes).ports().getLast();

        Route route = cluster.fabric().route(cluster.node("node1").ports().getFirst(), last.lid());

        assertThat(route.destination()).isSameAs(last);
        assertThat(route.exits()).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void aFileGivesTheSameFabricAsTheName() {
        assertThat(Scenarios.parse("nodes: node[1-50]\nfabrics: {shape: fat-tree, oversubscription: 2}", "c.yaml"))
                .isEqualTo(Scenarios.load("fat-tree:50:oversubscription=2"));
    }

    @Test
    void eachSubnetHasAManagerThatItCanReach() {
        ClusterSpec spec = Scenarios.parse("""
                defaults: {adapters: {count: 3}}
                nodes: n[1-2]
                cables: n1/mlx5_2/1 n2/mlx5_2/1
                fabrics:
                  - {shape: fat-tree, prefix: a-, ports: "n[1-2]/mlx5_0/1"}
                  - {shape: torus, size: 2x1, switch: switchx}
                """, "c.yaml").cluster();

        assertThat(spec.nodes().getLast().adapters())
                .extracting(each -> each.ports().getFirst().smLid())
                .containsExactly(1, 2, 3);
        assertThat(spec.switches().getLast().deviceId()).isEqualTo(0xc738);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fat-tree:8:radics=4         | did you mean 'radix'?
            fat-tree:17:radix=4         | no fat tree with these options holds 17 ports
            fat-tree:8:switch=quantum2  | did you mean 'quantum-2'?
            dragonfly:999:switch=infiniscale | needs switches of 15 ports, and infiniscale has 8
            torus:4                     | '4' is not a size
            torus:99x99x99              | a torus has 1 to 40000 switches
            """)
    void aWrongOptionIsNamed(String name, String message) {
        assertThatThrownBy(() -> Scenarios.load(name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
