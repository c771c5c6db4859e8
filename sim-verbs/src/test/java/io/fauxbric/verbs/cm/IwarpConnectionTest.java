package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.DISCONNECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.ESTABLISHED;
import static io.fauxbric.verbs.cm.CmEvent.Type.REJECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.UNREACHABLE;
import static io.fauxbric.verbs.cm.Hosts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** iWARP connections, whose queue pairs the connection manager moves itself. */
class IwarpConnectionTest {
    private final Hosts hosts = new Hosts("cxgb4");
    private final Hosts.End client = hosts.routed();
    private final Queue near = queue("node1");
    private final Queue far = queue("node2");
    private final QueuePair clientQp = near.qp;
    private final QueuePair serverQp = far.qp;

    /** A queue pair with what it needs to move data. */
    private record Queue(ProtectionDomain pd, CompletionQueue cq, QueuePair qp) {
        MemoryRegion region(Access... access) {
            return pd.register(MemorySegment.ofArray(new byte[8]), Set.of(access));
        }

        Completion.Status status() {
            return cq.await(Duration.ofMinutes(1)).orElseThrow().status();
        }
    }

    private Queue queue(String node) {
        VerbsContext context = hosts.verbs.open(hosts.port(node).device());
        ProtectionDomain pd = context.allocateDomain();
        CompletionQueue cq = context.createCq(16);
        return new Queue(pd, cq, pd.createQp(QpConfig.of(QpType.RC, cq)));
    }

    private Hosts.End request() {
        Hosts.End listener = hosts.listener();
        client.id.connect(Hosts.parameters(clientQp.number(), 255));
        Hosts.End server = listener.request();
        assertThat(server.expect(CONNECT_REQUEST).parameters().privateData().bytes())
                .hasSize(255);
        return server;
    }

    private Hosts.End connect() {
        Hosts.End server = request();
        server.id.accept(Optional.of(Hosts.parameters(serverQp.number(), 3)));
        assertThat(client.expect(ESTABLISHED).parameters().privateData().bytes())
                .hasSize(3);
        server.expect(ESTABLISHED);
        assertStates(QpState.RTS);
        return server;
    }

    private void assertStates(QpState state) {
        assertThat(List.of(clientQp, serverQp))
                .extracting(qp -> qp.query().state())
                .containsOnly(state);
    }

    @Test
    void drainingTheQpClosesBothEnds() {
        Hosts.End server = connect();
        clientQp.modify(QpAttributes.to(QpState.SQD));
        server.expect(DISCONNECTED);
        client.expect(DISCONNECTED);
        assertStates(QpState.ERROR);
    }

    @Test
    void aPeerThatDiesResetsTheConnection() {
        connect().id.destroy();
        client.expect(DISCONNECTED, Errno.ECONNRESET);
        assertStates(QpState.ERROR);
    }

    @Test
    void aRejectionCarriesItsData() {
        request().id.reject(RejectReason.CONSUMER, new PrivateData(new byte[] {7}));
        assertThat(client.expect(REJECTED, Errno.ECONNREFUSED)
                        .parameters()
                        .privateData()
                        .bytes())
                .containsExactly(7);
    }

    @Test
    void aPortWithNoListenerResets() {
        client.id.connect(Hosts.parameters(clientQp.number(), 0));
        client.expect(REJECTED, Errno.ECONNRESET);
    }

    @Test
    void aSilentPeerIsUnreachableAfterAMinute() {
        hosts.port("node2").setPlugged(false);
        client.id.connect(Hosts.parameters(clientQp.number(), 0));
        client.expect(UNREACHABLE, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(60_000);
    }

    @Test
    void aConnectionNeedsARealQp() {
        assertThatThrownBy(() -> client.id.connect(Hosts.parameters(0xabcdef, 0)))
                .hasMessageStartingWith("EINVAL");
    }

    @Test
    void anEstablishedConnectionIsSilentAndTakesNoSecondAnswer() {
        Hosts.End server = connect();

        hosts.assertQuiet(client, server);
        assertRefused(Errno.EINVAL, () -> server.id.reject(RejectReason.CONSUMER, PrivateData.NONE));
        assertRefused(Errno.EINVAL, () -> server.id.accept(Optional.of(Hosts.parameters(serverQp.number(), 0))));
        assertStates(QpState.RTS);
    }

    @Test
    void aDisconnectFlushesAtOnceEvenIfNobodyAnswers() {
        connect();
        hosts.port("node2").setPlugged(false);

        client.id.disconnect();

        assertThat(clientQp.query().state()).isEqualTo(QpState.ERROR);
        client.expect(DISCONNECTED, Errno.ECONNRESET);
    }

    @Test
    void aServerThatDiesBeforeItAcceptsRefuses() {
        request().id.destroy();

        client.expect(REJECTED, Errno.ECONNREFUSED);
        assertThat(clientQp.query().state()).isEqualTo(QpState.RESET);
    }

    /** {@code iwcm_init_qp_init_attr} gives both rights, and leaves RTS to the driver. */
    @Test
    void onlyTheConnectionManagerStartsAQp() {
        CmId server = request().id;
        assertThat(server.qpAttributes(QpState.RTR).get(QpAttribute.ACCESS_FLAGS))
                .isEqualTo(2 | 4);
        assertThat(server.qpAttributes(QpState.RTS).has(QpAttribute.STATE)).isFalse();

        serverQp.modify(server.qpAttributes(QpState.RTR));

        assertThat(serverQp.query().state()).isEqualTo(QpState.INIT);
        assertRefused(Errno.EINVAL, () -> serverQp.modify(QpAttributes.to(QpState.RTS)));
    }

    /** RFC 5041: a message with no buffer terminates the stream. RFC 5040 has no immediate data. */
    @Test
    void aSendThatFindsNoReceiveEndsTheConnection() {
        Hosts.End server = connect();
        assertRefused(Errno.EINVAL, () -> clientQp.post(SendRequest.send(1).withImmediate(0)));

        clientQp.post(SendRequest.send(1));

        server.expect(DISCONNECTED);
        assertStates(QpState.ERROR);
    }

    /** RFC 5040: a read response is a tagged write to the reader's buffer. */
    @ParameterizedTest
    @CsvSource({"REMOTE_WRITE, SUCCESS", "REMOTE_READ, LOCAL_PROTECTION_ERROR"})
    void aReadNeedsRemoteWriteOnItsOwnBuffer(Access access, Completion.Status expected) {
        int deepest = hosts.port("node1").device().model().get(Attributes.MAX_QP_RD_ATOM);
        Hosts.End listener = hosts.listener();
        assertRefused(
                Errno.EINVAL,
                () -> client.id.connect(Hosts.parameters(clientQp.number(), 0).withDepths(0, deepest + 1)));
        client.id.connect(Hosts.parameters(clientQp.number(), 0).withDepths(0, deepest));
        listener.request().id.accept(Optional.of(Hosts.parameters(serverQp.number(), 0)));
        client.expect(ESTABLISHED);

        clientQp.post(SendRequest.read(
                1,
                far.region(Access.REMOTE_READ).remote(0),
                near.region(Access.LOCAL_WRITE, access).slice(0, 8)));

        assertThat(near.status()).isEqualTo(expected);
    }

    @Test
    void aReplyThatNeverArrivesEndsBothEnds() {
        Hosts.End server = request();
        hosts.port("node1").setPlugged(false);

        server.id.accept(Optional.of(Hosts.parameters(serverQp.number(), 0)));

        client.expect(UNREACHABLE, Errno.ETIMEDOUT);
        server.expect(DISCONNECTED, Errno.ETIMEDOUT);
        assertThat(serverQp.query().state()).isEqualTo(QpState.ERROR);
    }
}
