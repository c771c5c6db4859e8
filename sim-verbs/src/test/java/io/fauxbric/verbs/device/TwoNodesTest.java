package io.fauxbric.verbs.device;

import static io.fauxbric.verbs.device.Side.LONG;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.ValueLayout;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the conformance suite, with its one port, cannot show: two nodes, a fabric between them, and its faults. */
class TwoNodesTest extends TwoSides {
    /** The usual timeout of 14: 4.096 µs times 2 to that power. */
    private static final long TIMEOUT_NANOS = 4096L << 14;

    /** The flap takes a request, a part of one or an acknowledgement, so some requests arrive twice. */
    @Property(seed = "1", tries = 200)
    void aShortFlapAtAnyPacketLosesAndRepeatsNothing(
            @ForAll @IntRange(min = 1, max = 20) int packet, @ForAll boolean atReceiver) {
        start("after " + packet + " packets link flap node" + (atReceiver ? 2 : 1) + "/mlx5_0/1 for 100ms");
        a.memory.asSlice(1024, 3000).fill((byte) 7);
        for (int i = 0; i < 4; i++) {
            b.qp.post(ReceiveRequest.of(i, b.region.slice(1024 + 3000L * i, 3000)));
            a.qp.post(SendRequest.send(i, a.region.slice(1024, 3000)));
            a.qp.post(SendRequest.fetchAdd(i, b.region.remote(0), 1, a.region.slice(8L * i, 8)));
        }
        b.qp.post(ReceiveRequest.of(4, b.region.slice(0, 3000)));
        for (int i = 0; i < 4; i++) {
            assertThat(List.of(a.status(), a.status(), b.status())).containsOnly(Status.SUCCESS);
            assertThat(a.memory.get(ValueLayout.JAVA_LONG_UNALIGNED, 8L * i)).isEqualTo(i);
        }
        assertThat(b.cq.await(LONG)).isEmpty();
        assertThat(b.memory.get(ValueLayout.JAVA_LONG_UNALIGNED, 0)).isEqualTo(4);
        assertThat(b.memory.asSlice(1024, 12_000).toArray(JAVA_BYTE)).containsOnly(7);
        assertThat(a.port.counters().get(Counter.LOCAL_ACK_TIMEOUT_ERR)).isPositive();
    }

    @Test
    void aDeadLinkTakesOneTimeoutForEachTry() {
        start("link down node2/mlx5_0/1");
        a.qp.post(SendRequest.write(1, b.region.remote(0), a.region.slice(0, 8)));
        a.qp.post(SendRequest.write(2, b.region.remote(0), a.region.slice(0, 8)));
        assertThat(List.of(a.status(), a.status())).containsExactly(Status.RETRY_EXCEEDED, Status.FLUSHED);
        assertThat(cluster.clock().nanos() / TIMEOUT_NANOS).isEqualTo(8);
        assertThat(a.qp.query().state()).isEqualTo(QpState.ERROR);
        assertThat(b.context.awaitEvent(LONG)).contains(new AsyncEvent(AsyncEvent.Type.PORT_ERR, 1));
    }

    /** Each packet has an LRH, a BTH and an ICRC of 24 bytes; a write adds a RETH of 16, and its acknowledgement an AETH of 4. */
    @Test
    void countersHoldWordsWithTheirHeaders() {
        start();
        a.qp.post(SendRequest.write(1, b.region.remote(0), a.region.slice(0, 2500)));
        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(a.port.counters().get(Counter.PORT_XMIT_PACKETS)).isEqualTo(3);
        assertThat(b.port.counters().get(Counter.PORT_RCV_DATA)).isEqualTo((2500 + 3 * 24 + 16) / 4);
        assertThat(a.port.counters().get(Counter.PORT_RCV_DATA)).isEqualTo((24 + 4) / 4);
    }

    @ParameterizedTest
    @CsvSource({"0x8001,0x0001,SUCCESS", "0x0001,0x0001,RETRY_EXCEEDED", "0x8001,0x8002,RETRY_EXCEEDED"})
    void partitionsMustMatchWithOneFullMember(int ours, int theirs, Status expected) {
        ClusterBuilder builder = new ClusterBuilder();
        builder.node("node1")
                .adapter(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER))
                .port(1)
                .pkeys(List.of(ours));
        builder.node("node2")
                .adapter(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER))
                .port(1)
                .pkeys(List.of(theirs));
        start(builder.build());
        a.qp.post(SendRequest.write(1, b.region.remote(0), a.region.slice(0, 8)));
        assertThat(a.status()).isEqualTo(expected);
    }

    @Test
    void anArmedPathTakesOverWhenRetriesRunOut() {
        start(ClusterSpec.pair(Catalogue.adapter("connectx-3").with("ports", "2")));
        arm(a, b);
        arm(b, a);

        cluster.port("switch1/1").setPlugged(false);
        a.qp.post(SendRequest.write(1, b.region.remote(0), a.region.slice(0, 8)));
        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(b.context.awaitEvent(LONG)).contains(new AsyncEvent(AsyncEvent.Type.PATH_MIG, b.qp.number()));
        assertThat(a.qp.query().get(QpAttribute.PORT)).isEqualTo(2);
    }

    @Test
    void aRemovedAdapterFlushesAndThenRefuses() {
        start("at 1ms device remove node1/mlx5_0");
        a.qp.post(ReceiveRequest.of(1, a.region.slice(0, 8)));
        assertThat(a.status()).isEqualTo(Status.FLUSHED);
        assertThat(a.context.awaitEvent(LONG)).contains(new AsyncEvent(AsyncEvent.Type.DEVICE_FATAL, 0));
        assertThatThrownBy(a.context::allocateDomain).hasMessageStartingWith("EIO");
    }

    @Test
    void anAdaptersCountsAreLimits() {
        start(ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER).with("max_cq", "2")));
        CompletionQueue second = a.context.createCq(1);
        assertThatThrownBy(() -> a.context.createCq(1)).hasMessageStartingWith("ENOMEM");
        second.close();
        assertThat(a.context.createCq(1).capacity()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"efa,RC", "usnic,UD", "cxgb4,UD", "cxgb4,UC"})
    void aServiceThatTheAdapterLacksIsNotSupported(String model, QpType type) {
        Cluster lacking = new Cluster(ClusterSpec.pair(Catalogue.adapter(model)));
        VerbsContext context =
                new VerbsCluster(lacking).open(lacking.defaultNode().adapters().getFirst());
        QpConfig config = QpConfig.of(type, context.createCq(1));
        assertThatThrownBy(() -> context.allocateDomain().createQp(config)).hasMessageStartingWith("EOPNOTSUPP");
    }
}
