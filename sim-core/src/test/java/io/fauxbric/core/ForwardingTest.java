package io.fauxbric.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ForwardingTest {
    private final Cluster cluster = new Cluster(Trees.of(3, 2, 2).build());
    private final Fabric fabric = cluster.fabric();

    private AdapterPort host(int number) {
        return Trees.host(cluster, number);
    }

    private void write(String switchName, int lid, int port) {
        ForwardingTables tables = cluster.switchNamed(switchName).tables();
        byte[] block = new byte[ForwardingTables.UNICAST_BLOCK];
        IntStream.range(0, block.length).forEach(each -> block[each] = (byte) (each == lid ? port : tables.exit(each)));
        tables.setBlock(0, block);
    }

    private void assertLost(Header header, String port, Counter counter) {
        Route route = fabric.route(host(1), header);
        route.carry(3, 300);
        assertThat(route.destination()).isNull();
        assertThat(cluster.port(port).counters().get(counter)).isEqualTo(3);
    }

    private static Header to(int lid) {
        return Header.data(lid, 0, PKeys.DEFAULT);
    }

    @Property(tries = 60, seed = "1")
    void afterAnyCutsEveryPairThatIsStillJoinedHasARoute(
            @ForAll @Size(max = 8) List<@IntRange(max = 11) Integer> cuts) {
        Cluster tree = new Cluster(Trees.of(4, 2, 3).build());
        cuts.forEach(cut -> Trees.apply(tree, "link down spine" + (cut / 4 + 1) + "/" + (cut % 4 + 1)));
        for (int from = 1; from <= 8; from++) {
            List<EndPort> joined = tree.fabric().subnetOf(Trees.host(tree, from));
            for (int to = 1; to <= 8; to++) {
                AdapterPort target = Trees.host(tree, to);
                assertThat(tree.fabric().route(Trees.host(tree, from), to).destination())
                        .isEqualTo(joined.contains(target) ? target : null);
            }
        }
    }

    @Test
    void aLeafSpreadsDestinationsEvenlyOverItsUplinks() {
        ForwardingTables leaf =
                new Cluster(Trees.of(5, 4, 4).build()).switchNamed("leaf1").tables();
        assertThat(IntStream.rangeClosed(5, 20)
                        .boxed()
                        .collect(Collectors.groupingBy(leaf::exit, Collectors.counting())))
                .isEqualTo(Map.of(5, 4L, 6, 4L, 7, 4L, 8, 4L));
    }

    @Test
    void aRouteOutlivesItsSpineOnlyWhileTheManagerRuns() {
        Route first = fabric.route(host(1), 3);
        Trees.apply(cluster, "switch down " + first.exits().get(2).device().path());
        assertThat(first.isCurrent()).isFalse();
        Route second = fabric.route(host(1), 3);
        assertThat(second.destination()).isEqualTo(host(3));

        Trees.apply(cluster, "switch up " + first.exits().get(2).device().path());
        Trees.apply(cluster, "sm down");
        Trees.apply(cluster, "switch down " + first.exits().get(2).device().path());
        assertLost(to(3), first.exits().get(1).toString(), Counter.PORT_XMIT_DISCARDS);
        Trees.apply(cluster, "sm up");
        assertThat(fabric.route(host(1), 3).exits()).isEqualTo(second.exits());
    }

    @Test
    void aMissingRouteIsARelayErrorWhereThePacketCameIn() {
        write("leaf1", 3, ForwardingTables.NO_ROUTE);
        assertLost(to(3), "leaf1/1", Counter.PORT_RCV_SWITCH_RELAY_ERRORS);
    }

    @Test
    void aLoopEndsInDiscards() {
        write("leaf1", 5, 3);
        write("spine1", 5, 2);
        write("leaf2", 5, 4);
        write("spine2", 5, 1);
        assertLost(to(5), "leaf1/3", Counter.PORT_XMIT_DISCARDS);
    }

    @Test
    void aSwitchEnforcesPartitionsInEachDirection() {
        ((SwitchPort) cluster.port("leaf1/2")).enforcePartitions(false, true);
        assertLost(Header.data(2, 0, 0x8001), "leaf1/2", Counter.PORT_XMIT_CONSTRAINT_ERRORS);
        ((SwitchPort) cluster.port("leaf1/1")).enforcePartitions(true, false);
        assertLost(Header.data(2, 0, 0x8001), "leaf1/1", Counter.PORT_RCV_CONSTRAINT_ERRORS);
        assertThat(fabric.route(host(1), to(2)).destination()).isEqualTo(host(2));
    }

    @Test
    void aServiceLevelOnLane15IsDropped() {
        cluster.port("leaf1/2").lanes().setTable(1, 0x0f00_0000_0000_0000L);
        assertLost(Header.data(2, 1, PKeys.DEFAULT), "leaf1/1", Counter.PORT_RCV_SWITCH_RELAY_ERRORS);
        assertThat(fabric.route(host(1), to(2)).destination()).isEqualTo(host(2));
    }

    @Property(tries = 30, seed = "1")
    void multicastReachesTheMembersOnce(
            @ForAll @Size(min = 1, max = 6) Set<@IntRange(min = 2, max = 8) Integer> members) {
        Cluster tree = new Cluster(Trees.of(4, 2, 2).build());
        int lid = 0;
        for (int member : members) {
            lid = tree.fabric()
                    .manager()
                    .groups()
                    .join(new Join(Trees.host(tree, member), new Gid(0xff12L << 48, 1), false, 0, PKeys.DEFAULT));
        }
        tree.fabric().multicast(Trees.host(tree, 1), to(lid), 100);
        for (int number = 2; number <= 8; number++) {
            assertThat(Trees.host(tree, number).counters().get(Counter.MULTICAST_RCV_PACKETS))
                    .isEqualTo(members.contains(number) ? 1 : 0);
        }
    }

    @Test
    void subnetsMayRepeatLidsAndAdaptersMayBeBackToBack() {
        ClusterBuilder builder = Trees.of(1, 2, 0);
        builder.node("left").adapter(Catalogue.adapter("connectx-6")).port(1).lid(1);
        builder.node("right").adapter(Catalogue.adapter("connectx-6")).port(1).lid(2);
        builder.cable(PortName.parse("left/mlx5_0/1"), PortName.parse("right/mlx5_0/1"));
        Cluster two = new Cluster(builder.build());
        Trees.apply(two, "lid set node2/mlx5_0/1 2");
        AdapterPort left = two.node("left").ports().getFirst();
        assertThat(two.fabric().route(left, 2).destination()).hasToString("right/mlx5_0/1");
        assertThat(two.fabric().route(Trees.host(two, 1), 2).destination()).hasToString("node2/mlx5_0/1");
        assertThat(two.fabric().route(left, Trees.host(two, 2)).destination()).isNull();
    }

    @Test
    void aRecordedTableWinsUntilALinkBetweenSwitchesChanges() {
        ClusterSpec spec = Trees.of(2, 1, 2).build();
        List<SwitchSpec> switches = spec.switches().stream()
                .map(each -> !each.name().equals("leaf1")
                        ? each
                        : new SwitchSpec(
                                "leaf1",
                                each.linkLayer(),
                                3,
                                each.rate(),
                                each.guid(),
                                each.lid(),
                                0,
                                0,
                                "",
                                0,
                                false,
                                Map.of(1, 1, 2, 3),
                                Map.of()))
                .toList();
        Cluster recorded = new Cluster(new ClusterSpec(spec.nodes(), switches, spec.cables(), true));
        Trees.apply(recorded, "link flap node2/mlx5_0/1 for 0s");
        recorded.clock().runDue();
        assertThat(recorded.fabric().route(Trees.host(recorded, 1), 2).exits().get(1))
                .hasToString("leaf1/3");
        Trees.apply(recorded, "link down leaf1/3");
        assertThat(recorded.fabric().route(Trees.host(recorded, 1), 2).destination())
                .hasToString("node2/mlx5_0/1");
    }

    @Test
    void aRouteMakesOnlyThePartsThatItCrosses() {
        Cluster large = new Cluster(Trees.of(40, 20, 20).build());
        assertThat(large.fabric().route(Trees.host(large, 1), 800).destination())
                .hasToString("node800/mlx5_0/1");
        assertThat(large.madeNodes()).hasSize(2);
        assertThat(large.madeSwitches()).hasSize(3);
    }
}
