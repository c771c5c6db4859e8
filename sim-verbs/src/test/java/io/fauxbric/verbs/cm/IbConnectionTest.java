package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_RESPONSE;
import static io.fauxbric.verbs.cm.CmEvent.Type.DEVICE_REMOVAL;
import static io.fauxbric.verbs.cm.CmEvent.Type.DISCONNECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.ESTABLISHED;
import static io.fauxbric.verbs.cm.CmEvent.Type.REJECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.TIMEWAIT_EXIT;
import static io.fauxbric.verbs.cm.CmEvent.Type.UNREACHABLE;
import static io.fauxbric.verbs.cm.Hosts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Counter;
import io.fauxbric.core.Counters;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The connection protocol when messages are lost and ends go away. The times follow from {@code cm.c}. */
class IbConnectionTest {
    /** The response time-out, and twice the packet lifetime. */
    private static final long REQ_MILLIS = 4096 + 2 * 1024;

    private final Hosts hosts = new Hosts("connectx-6");
    private final Hosts.End listener = hosts.listener();
    private final Hosts.End client = hosts.routed();

    @Test
    void connectingTakesThreeDatagramsOf72Words() {
        Hosts.Connected both = hosts.connect(client, listener);
        Counters counters = hosts.port("node1").counters();
        assertThat(counters.get(Counter.PORT_XMIT_DATA)).isEqualTo(2 * 72);
        assertThat(counters.get(Counter.PORT_RCV_DATA)).isEqualTo(72);
        assertThat(client.id.qpAttributes(QpState.RTS).get(QpAttribute.SQ_PSN))
                .isEqualTo(both.server().id.qpAttributes(QpState.RTR).get(QpAttribute.RQ_PSN));
    }

    @Test
    void aRequestIsSent16TimesAndThenThePeerIsUnreachable() {
        hosts.port("node2").setPlugged(false);
        client.id.connect(Hosts.parameters(1, 0));
        client.expect(UNREACHABLE, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(16 * REQ_MILLIS);
        assertThat(hosts.port("node1").counters().get(Counter.PORT_XMIT_PACKETS))
                .isEqualTo(16);
    }

    @Test
    void aFullBacklogDropsTheRequestUntilThereIsRoom() {
        listener.backlog = 0;
        client.id.connect(Hosts.parameters(1, 0));
        hosts.cluster.clock().advance(Duration.ofMillis(REQ_MILLIS - 1));
        listener.backlog = 1;
        assertThat(client.events).isEmpty();
        hosts.cluster.clock().advance(Duration.ofMillis(1));
        assertThat(listener.requests).hasSize(1);
    }

    @Test
    void aListenerMayBeAFewMillisecondsLate() {
        listener.id.destroy();
        client.id.connect(Hosts.parameters(1, 0));
        hosts.cluster.clock().advance(Duration.ofMillis(9));
        Hosts.End late = hosts.listener();
        hosts.cluster.clock().advance(Duration.ofMillis(1));
        assertThat(late.requests).hasSize(1);

        late.id.destroy();
        Hosts.End refused = hosts.routed();
        refused.id.connect(Hosts.parameters(2, 0));
        refused.expect(REJECTED, 8);
        assertThat(hosts.millis()).isEqualTo(20);
    }

    @Test
    void aSlowServerAsksForTimeAndGetsOneRequest() {
        client.id.connect(Hosts.parameters(1, 0));
        hosts.cluster.clock().advance(Duration.ofMinutes(10));
        assertThat(listener.requests).hasSize(1);
        listener.request().id.accept(Optional.of(Hosts.parameters(2, 0)));
        client.expect(CONNECT_RESPONSE);
    }

    /** Whichever one packet is the last before a short outage, both ends get there. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aLostReplyOrReadyMessageIsRepeated(int packets) {
        hosts.port("node1").afterPackets(packets, () -> {
            hosts.port("node1").setPlugged(false);
            hosts.cluster
                    .clock()
                    .schedule(1_000_000_000, () -> hosts.port("node1").setPlugged(true));
        });
        hosts.connect(client, listener);
        assertThat(hosts.millis()).isEqualTo(4096);
    }

    @Test
    void disconnectingEndsInTimewaitOnBothSides() {
        Hosts.End server = hosts.connect(client, listener).server();
        client.id.disconnect();
        server.expect(DISCONNECTED);
        assertThat(client.events).as("before the server answers").isEmpty();
        server.id.disconnect();
        client.expect(DISCONNECTED);
        client.expect(TIMEWAIT_EXIT);
        server.expect(TIMEWAIT_EXIT);
        assertThat(hosts.millis()).isEqualTo(2048);
    }

    @Test
    void anUnansweredDisconnectTimesOut() {
        hosts.connect(client, listener);
        hosts.port("node2").setPlugged(false);
        client.id.disconnect();
        client.expect(DISCONNECTED, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(16 * REQ_MILLIS);
    }

    @Test
    void aClientThatGivesUpRejectsItsRequest() {
        client.id.connect(Hosts.parameters(1, 0));
        Hosts.End server = listener.request();
        client.id.destroy();
        server.expect(CONNECT_REQUEST);
        server.expect(REJECTED, 4);
        assertThatThrownBy(() -> server.id.accept(Optional.of(Hosts.parameters(2, 0))))
                .hasMessageStartingWith("EINVAL");
    }

    @Test
    void tooMuchPrivateDataInAnAcceptRejects() {
        client.id.connect(Hosts.parameters(1, 0));
        Hosts.End server = listener.request();
        assertThatThrownBy(() -> server.id.accept(Optional.of(Hosts.parameters(2, 197))))
                .hasMessageStartingWith("EINVAL");
        client.expect(REJECTED, 28);
    }

    @Test
    void aRemovedDeviceEndsItsIdentifiersButNotAWildcardListener() {
        Hosts.End server = hosts.connect(client, listener).server();
        hosts.port("node2").device().remove();
        server.expect(DEVICE_REMOVAL);
        assertThat(server.id.isDestroyed()).isTrue();
        assertThat(listener.events).isEmpty();
    }

    @Test
    void aLostDatagramLookupTimesOut() {
        Hosts.End asker = hosts.routed(PortSpace.UDP, hosts.address("node2"));
        hosts.port("node1").setPlugged(false);
        asker.id.connect(Hosts.parameters(0, 180));
        asker.expect(UNREACHABLE, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(16 * 4096);
    }

    @Test
    void anEstablishedConnectionIsSilent() {
        Hosts.End server = hosts.connect(client, listener).server();

        hosts.assertQuiet(client, server);
        assertThat(hosts.port("node2").counters().get(Counter.PORT_XMIT_PACKETS))
                .isEqualTo(1);
        assertRefused(Errno.EINVAL, () -> client.id.reject(RejectReason.CONSUMER, PrivateData.NONE));
        assertRefused(Errno.EISCONN, server.id::notifyEstablished);
    }

    /** The IP header takes 36 of a REQ's 92 bytes. */
    @Test
    void aRequestHolds56Bytes() {
        assertRefused(Errno.EINVAL, () -> client.id.connect(Hosts.parameters(1, 57)));

        client.id.connect(Hosts.parameters(1, 56));

        assertThat(listener.request()
                        .expect(CONNECT_REQUEST)
                        .parameters()
                        .privateData()
                        .bytes())
                .hasSize(56);
    }

    @Test
    void aSlowClientAsksForTimeAndDataMayOvertakeItsLastMessage() {
        client.id.connect(Hosts.parameters(1, 0));
        Hosts.End server = listener.request();
        server.expect(CONNECT_REQUEST);
        assertRefused(Errno.EINVAL, server.id::notifyEstablished);
        server.id.accept(Optional.of(Hosts.parameters(2, 0)));
        hosts.cluster.clock().advance(Duration.ofMinutes(10));

        server.id.notifyEstablished();

        server.expect(ESTABLISHED);
        client.expect(CONNECT_RESPONSE);
        hosts.assertQuiet(client, server);
    }

    /** By the specification, a QP that is still connected shows a stale connection, whichever end names it. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQpThatConnectsAgainEndsItsOldConnection(boolean clients) {
        Hosts.Connected old = hosts.connect(client, listener);
        Hosts.End again = hosts.routed();

        again.id.connect(Hosts.parameters(clients ? 11 : 12, 0));

        if (clients) {
            again.expect(REJECTED, 10);
            old.client().expect(DISCONNECTED);
        } else {
            Hosts.End server = listener.request();
            server.expect(CONNECT_REQUEST);
            server.id.accept(Optional.of(Hosts.parameters(22, 0)));
            server.expect(REJECTED, 10);
            old.server().expect(DISCONNECTED);
        }
    }

    @Test
    void aServerThatDiesRejectsOrDisconnects() {
        hosts.connect(client, listener).server().id.destroy();
        client.expect(DISCONNECTED);

        Hosts.End second = hosts.routed();
        second.id.connect(Hosts.parameters(1, 0));
        listener.request().id.destroy();
        second.expect(REJECTED, 28);
        assertRefused(Errno.EINVAL, () -> second.id.qpAttributes(QpState.INIT));
        hosts.assertQuiet(client, second);
    }

    @Test
    void aRejectionEndsBothEnds() {
        client.id.connect(Hosts.parameters(1, 0));
        Hosts.End server = listener.request();
        server.expect(CONNECT_REQUEST);
        server.id.accept(Optional.of(Hosts.parameters(2, 0)));
        client.expect(CONNECT_RESPONSE);

        server.id.reject(RejectReason.CONSUMER, PrivateData.NONE);

        client.expect(REJECTED, 28);
        assertRefused(Errno.EINVAL, () -> client.id.accept(Optional.empty()));
        hosts.assertQuiet(client, server);
    }

    /** {@code cm_dreq_handler} drops its own DREQ, and leaves the DREP to the program's next call. */
    @Test
    void disconnectsThatCrossAreReportedOnce() {
        Hosts.End server = hosts.connect(client, listener).server();

        client.id.disconnect();
        server.id.disconnect();

        client.expect(DISCONNECTED);
        server.expect(DISCONNECTED);
        hosts.assertQuiet(client, server);
        client.id.disconnect();
        client.expect(TIMEWAIT_EXIT);
        server.expect(TIMEWAIT_EXIT);
    }

    @Property(tries = 300, seed = "1")
    void anyOrderOfCallsAndOutagesLeavesNothingBehind(@ForAll @Size(max = 30) List<@IntRange(max = 13) Integer> steps) {
        Hosts fresh = new Hosts("connectx-6");
        Hosts.End listening = fresh.listener();
        Hosts.End active = fresh.routed();
        active.id.connect(Hosts.parameters(1, 0));
        for (int step : steps) {
            CmId id = step % 2 == 0 || listening.requests.isEmpty() ? active.id : listening.requests.getLast().id;
            try {
                switch (id.isDestroyed() ? 6 : step / 2) {
                    case 0 -> id.accept(id == active.id ? Optional.empty() : Optional.of(Hosts.parameters(2, 0)));
                    case 1 -> id.disconnect();
                    case 2 -> id.reject(RejectReason.CONSUMER, PrivateData.NONE);
                    case 3 -> id.destroy();
                    case 4 -> fresh.port("node1").setPlugged(step % 2 == 0);
                    default -> fresh.cluster.clock().advance(Duration.ofSeconds(step % 2 * 7L));
                }
            } catch (ErrnoException refused) {
                assertThat(refused.errno()).isEqualTo(Errno.EINVAL);
            }
        }
        active.id.destroy();
        listening.id.destroy();
        listening.requests.forEach(end -> end.id.destroy());
        fresh.manager.settle();
        assertThat(fresh.cluster.clock().nextDeadlineNanos()).isEqualTo(Clock.NEVER);
        assertThat(List.of("node1", "node2")).allSatisfy(node -> {
            assertThat(fresh.manager.host(fresh.port(node)).ids).isEmpty();
            assertThat(fresh.manager.host(fresh.port(node)).connections).isEmpty();
        });
    }

    /** {@code cm_issue_drep} answers for a connection that has gone. */
    @Test
    void aLostDisconnectReplyIsRepeated() {
        Hosts.End server = hosts.connect(client, listener).server();
        client.id.disconnect();
        server.expect(DISCONNECTED);
        hosts.port("node1").setPlugged(false);
        server.id.destroy();
        hosts.manager.settle();
        hosts.port("node1").setPlugged(true);

        client.expect(DISCONNECTED);
        assertThat(hosts.millis()).isEqualTo(REQ_MILLIS);
    }
}
