package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.DISCONNECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.ESTABLISHED;
import static io.fauxbric.verbs.cm.CmEvent.Type.REJECTED;
import static io.fauxbric.verbs.cm.CmEvent.Type.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.VerbsContext;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** iWARP connections, whose queue pairs the connection manager moves itself. */
class IwarpConnectionTest {
    private final Hosts hosts = new Hosts("cxgb4");
    private final Hosts.End client = hosts.routed();
    private final QueuePair clientQp = qp("node1");
    private final QueuePair serverQp = qp("node2");

    private QueuePair qp(String node) {
        VerbsContext context = hosts.verbs.open(hosts.port(node).device());
        return context.allocateDomain().createQp(QpConfig.of(QpType.RC, context.createCq(16)));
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
}
