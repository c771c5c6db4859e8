package io.fauxbric.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FabricEventsTest {
    private static final String PORT = "node1/mlx5_0/1";

    private final Cluster cluster = new Cluster(Trees.of(1, 2, 0).build());
    private final AdapterPort port = Trees.host(cluster, 1);
    private final List<Adapter.Change> changes = new ArrayList<>();

    @BeforeEach
    void listen() {
        port.device().addListener((change, number) -> changes.add(change));
    }

    private void apply(String... events) {
        Stream.of(events).forEach(event -> Trees.apply(cluster, event));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lid set a/b/1 42",
                "gid prefix a/b/1 0xfec0000000000000",
                "pkey set a/b/1 0xffff,0x8001",
                "node down a",
                "switch up s",
                "sm down",
                "link degrade s/1 to 1x",
                "link degrade s/1 to FDR10",
                "link degrade s/1 to 2xEDR",
                "link restore s/1",
                "at 1s counter add s/1 symbol_error 7"
            })
    void anEventPrintsAsItWasWritten(String text) {
        assertThat(Event.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "lid set node1/mlx5_0/1 2 | belongs to node2/mlx5_0/1",
                "lid set leaf1/1 9 | not an InfiniBand port of an adapter",
                "link degrade leaf1/1 to 3x | 1, 2, 4, 8 or 12 lanes",
                "pkey set node1/mlx5_0/1 0x10000 | outside 0 to 65535",
                "counter add leaf1/1 symbol_errors 1 | did you mean 'symbol-error'",
                "switch down leaf2 | did you mean 'leaf1'"
            })
    void aMistakeIsNamed(String event, String message) {
        assertThatThrownBy(() -> apply(event))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void addressChangesAreReportedAndRouted() {
        apply(
                "lid set " + PORT + " 42",
                "gid prefix " + PORT + " 0xfec0000000000000",
                "pkey set " + PORT + " 0xffff, 0x8001");
        assertThat(changes)
                .containsExactly(Adapter.Change.LID_CHANGE, Adapter.Change.GID_CHANGE, Adapter.Change.PKEY_CHANGE);
        assertThat(port.gids().indexOf(new Gid(0xfec0L << 48, port.guid()), GidType.IB))
                .isZero();
        assertThat(port.pkey(1)).isEqualTo(0x8001);
        assertThat(cluster.fabric().route(Trees.host(cluster, 2), 42).destination())
                .isEqualTo(port);
        assertThat(cluster.fabric().route(Trees.host(cluster, 2), 1).destination())
                .isNull();
    }

    @Test
    void aLinkThatReturnsWithoutAManagerWaitsInInit() {
        apply("sm down", "node down node1", "node up node1");
        assertThat(port.state()).isEqualTo(PortState.INIT);
        assertThat(Trees.host(cluster, 2).state()).isEqualTo(PortState.ACTIVE);
        apply("sm up");
        assertThat(changes)
                .containsExactly(Adapter.Change.PORT_ERROR, Adapter.Change.PORT_ERROR, Adapter.Change.PORT_ACTIVE);
    }

    @Test
    void aManagerThatStartsLateConfiguresEverything() {
        Cluster cold = new Cluster(cluster.spec().withoutSubnetManager());
        assertThat(Trees.host(cold, 1))
                .extracting(AdapterPort::state, AdapterPort::lid)
                .containsExactly(PortState.INIT, 0);
        Trees.apply(cold, "sm up");
        assertThat(cold.fabric().route(Trees.host(cold, 1), 2).destination()).hasToString("node2/mlx5_0/1");
    }

    @Test
    void aDegradedLinkStaysUpAndSlowsItsRoutes() {
        apply("link degrade leaf1/1 to 1x", "link degrade " + PORT + " to QDR");
        assertThat(port.rate()).hasToString("1xQDR");
        assertThat(cluster.fabric().route(Trees.host(cluster, 2), 1).deciGbps()).isEqualTo(100);
        apply("link restore " + PORT);
        assertThat(port.rate()).hasToString("4xHDR");
        assertThat(changes).isEmpty();
    }

    @Test
    void enabledWidthsTakeEffectWhenTheLinkTrains() {
        port.enable(LinkRate.widthCode(1), port.modes().enabledSpeeds());
        assertThat(port.rate()).hasToString("4xHDR");
        port.retrain();
        assertThat(port.rate()).hasToString("1xHDR");
    }

    @Test
    void aRecordedStateLastsUntilTheLinkTrains() {
        ClusterBuilder builder = new ClusterBuilder();
        builder.node("node1").adapter(Catalogue.adapter("connectx-6")).port(1).state(PortState.INIT);
        builder.node("node2").adapter(Catalogue.adapter("connectx-6")).port(1).disabled();
        Cluster recorded = new Cluster(builder.build());
        assertThat(Trees.host(recorded, 1).state()).isEqualTo(PortState.INIT);
        assertThat(Trees.host(recorded, 2).physicalState()).isEqualTo(PhysicalState.DISABLED);
        Trees.host(recorded, 1).retrain();
        assertThat(Trees.host(recorded, 1).state()).isEqualTo(PortState.ACTIVE);
    }

    /** A recording may show a 64-bit counter that has already stuck. */
    @Test
    void aCounterAtItsLargestStaysThere() {
        port.counters().set(Counter.PORT_XMIT_DATA, Long.MAX_VALUE);

        apply("counter add " + PORT + " port_xmit_data 1");

        assertThat(port.counters().get(Counter.PORT_XMIT_DATA)).isEqualTo(Long.MAX_VALUE);
    }
}
