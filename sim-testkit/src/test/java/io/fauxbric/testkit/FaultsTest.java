package io.fauxbric.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.fault.WcStatus;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.testkit.junit.OnNode;
import io.fauxbric.testkit.junit.WithCluster;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each fault does to a program in this process. */
@WithCluster
class FaultsTest {
    private static void assertFails(Errno errno, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        ErrnoException.class, e -> assertThat(e.errno()).isEqualTo(errno));
    }

    @Test
    void onlyTheNthCallFailsAndEachFaultCountsEveryCall(
            TestCluster cluster, VerbsContext device, @OnNode("node2") VerbsContext other) {
        cluster.apply("fail 2nd alloc_pd on node1/mlx5_0 with EPERM");
        cluster.apply("fail 3rd alloc_pd on node1/mlx5_0 with EIO");
        other.allocateDomain();
        device.allocateDomain();
        assertThat(cluster.fired()).isEmpty();

        assertFails(Errno.EPERM, device::allocateDomain);
        assertFails(Errno.EIO, device::allocateDomain);
        assertThatCode(device::allocateDomain).doesNotThrowAnyException();
    }

    @Test
    void aFailedPollLosesNothing(TestCluster cluster) {
        Endpoint client = Connection.in(cluster).client();
        cluster.apply("fail 1st poll_cq on node1/mlx5_0 with EIO");
        assertThat(client.cq().poll()).isEmpty();
        client.qp().post(SendRequest.write(7, RemoteAddress.NONE));

        assertFails(Errno.EIO, client::await);
        assertThat(client.await().id()).isEqualTo(7);
    }

    @Test
    void anExhaustedResourceComesBack(TestCluster cluster, VerbsContext device) {
        cluster.apply("after 1 create_cq call device exhaust node1/mlx5_0 cq for 1s");
        device.createCq(1);
        assertFails(Errno.ENOMEM, () -> device.createCq(1));
        assertFails(Errno.ENOMEM, () -> device.createCq(1));

        cluster.advance(Duration.ofSeconds(1));

        assertThat(device.createCq(1).capacity()).isPositive();
    }

    @ParameterizedTest
    @EnumSource(WcStatus.class)
    void aSendCompletesWithTheStatusAndFailsItsQp(WcStatus status, TestCluster cluster) {
        Endpoint client = Connection.in(cluster).client();
        cluster.apply("complete 1st send on node1/mlx5_0 with " + status);
        client.postSend(1, 0, 8);

        assertThat(client.await().status().code()).isEqualTo(status.code());
        assertThat(client.qp().query().state()).isEqualTo(QpState.ERROR);
    }

    @Test
    @WithCluster(events = "complete 2nd receive on node2/mlx5_0 with LOC_PROT_ERR")
    void aFailedReceiveFailsTheSenderToo(TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.in(cluster));
        traffic.send(8);
        traffic.send(8);

        assertThat(traffic.errors()).containsExactly("REMOTE_OPERATION_ERROR");
        assertThat(traffic.connection().server().await().status()).isEqualTo(Completion.Status.LOCAL_PROTECTION_ERROR);
    }

    @Test
    void aFatalErrorFlushesFailsCommandsAndLetsAProgramCleanUp(TestCluster cluster) {
        Endpoint client = Connection.in(cluster).client();
        client.postReceive(1, 0, 8);

        cluster.apply("device fatal node1/mlx5_0");

        assertThat(client.context().awaitEvent(Duration.ZERO))
                .contains(new AsyncEvent(AsyncEvent.Type.DEVICE_FATAL, 0));
        assertThat(client.await().status()).isEqualTo(Completion.Status.FLUSHED);
        assertFails(Errno.EIO, client.context()::allocateDomain);
        client.qp().modify(QpAttributes.to(QpState.RESET));
        client.qp().close();
        assertThat(cluster.node().path("/sys/class/infiniband/mlx5_0")).exists();
    }

    /** Seven retries make eight attempts. */
    @ParameterizedTest
    @CsvSource({"7, 1", "8, 0"})
    void aSendOutlastsAsManyDropsAsItHasRetries(int dropped, int succeeded, TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.in(cluster));
        cluster.apply("link drop switch1/2 " + dropped + " packets");

        traffic.send(8);

        assertThat(traffic.succeeded()).isEqualTo(succeeded);
        assertThat(cluster.counter("node2/mlx5_0/1", Counter.PORT_RCV_ERRORS)).isEqualTo(dropped);
    }

    @Test
    @WithCluster(events = "link loss node1/mlx5_0/1 5%", seed = 1)
    void longMessagesGetThroughALossyLink(TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.in(cluster));

        IntStream.range(0, 100).forEach(_ -> traffic.write(Connection.BUFFER_BYTES));

        assertThat(traffic.errors()).isEmpty();
        // 5% of 6,400 packets and of those that are sent again.
        assertThat(cluster.counter("switch1/1", Counter.PORT_RCV_ERRORS)).isBetween(270L, 450L);
    }

    @Test
    void aDelayHoldsMessagesAndCanOutlastTheRetries(TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.in(cluster));
        cluster.apply("link delay node2/mlx5_0/1 5ms");
        traffic.send(8);
        assertThat(cluster.time()).isBetween(Duration.ofMillis(5), Duration.ofMillis(6));

        cluster.apply("link delay node2/mlx5_0/1 1s");
        traffic.send(8);

        assertThat(traffic.errors()).containsExactly("RETRY_EXCEEDED");
    }

    @Test
    @WithCluster(events = "sysfs node1 /sys/class/infiniband/mlx5_0/node_type garbled")
    void aGarbledFileIsNoText(TestNode node) {
        assertThatThrownBy(() -> Files.readString(node.path("/sys/class/infiniband/mlx5_0/node_type")))
                .isInstanceOf(MalformedInputException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "at 1h link down switch1/1",
                "fail 1st reg_mr on node1/mlx5_0 with EIO",
                "link loss switch1/1 100%",
                "link delay switch1/1 1s",
                "device exhaust node1/mlx5_0 qp"
            })
    void aFaultThatCaughtNothingFailsTheTest(String event) {
        assertThatThrownBy(ClusterPlan.of().withEvents(event).start()::close)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("'" + event + "' never fired");
    }

    private static List<TraceEntry> traceOf(long seed) {
        try (TestCluster cluster = ClusterPlan.of()
                .withSeed(seed)
                .withEvents(
                        "fail 50th post_send on node1/mlx5_0 with EIO", "link loss switch1/1 10%",
                        "link delay switch1/2 1us..1ms", "after 100..200 packets device fatal node2/mlx5_0")
                .start()) {
            Supplier<List<TraceEntry>> trace = cluster.record();
            Traffic traffic = new Traffic(Connection.in(cluster));
            IntStream.range(0, 60).forEach(_ -> traffic.send(4096));
            return trace.get();
        }
    }

    @Test
    void oneSeedGivesOneTrace() {
        assertThat(traceOf(1)).isEqualTo(traceOf(1)).isNotEqualTo(traceOf(2));
        assertThat(traceOf(1).stream().<Class<?>>map(Object::getClass).distinct())
                .containsExactlyInAnyOrder(Arrays.stream(TraceEntry.class.getPermittedSubclasses())
                        .filter(kind -> !kind.equals(TraceEntry.Misuse.class))
                        .toArray(Class<?>[]::new));
    }

    @Test
    void aCloserThatThrowsStopsNeitherTheOthersNorTheVerdict() {
        TestCluster cluster = ClusterPlan.of().withEvents("at 1h sm down").start();
        List<String> closed = new ArrayList<>();
        cluster.onClose(() -> closed.add("first"));
        cluster.onClose(() -> {
            throw new IllegalStateException("second");
        });

        assertThatThrownBy(cluster::close)
                .hasMessage("second")
                .satisfies(e -> assertThat(e.getSuppressed()[0]).hasMessageContaining("never fired"));
        assertThat(closed).containsExactly("first");
    }
}
