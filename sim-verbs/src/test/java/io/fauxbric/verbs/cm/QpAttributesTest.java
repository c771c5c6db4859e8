package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_RESPONSE;
import static io.fauxbric.verbs.cm.CmEvent.Type.ROUTE_RESOLVED;
import static io.fauxbric.verbs.cm.Hosts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a connection makes of its queue pair: {@code ib_cm_init_qp_attr} and {@code rdma_init_qp_attr}. */
class QpAttributesTest {
    private static ConnectionParameters parameters(int qp, int taken, int issued, int retries, int rnrRetries) {
        return new ConnectionParameters(
                qp,
                0,
                PrivateData.NONE,
                taken,
                issued,
                retries,
                rnrRetries,
                false,
                false,
                ConnectionParameters.VendorOptions.NONE);
    }

    private static List<Integer> values(CmId id, QpState state, QpAttribute... attributes) {
        QpAttributes all = id.qpAttributes(state);
        return Stream.of(attributes).map(all::get).toList();
    }

    @Test
    void eachEndTakesItsPeersRnrRetriesAndBothTheClientsRetries() {
        Hosts hosts = new Hosts("connectx-6");
        Hosts.End listener = hosts.listener();
        Hosts.End client = hosts.routed();
        client.id.connect(parameters(11, 0, 4, 200, 2));
        assertThat(values(client.id, QpState.INIT, QpAttribute.ACCESS_FLAGS))
                .containsExactly(Access.REMOTE_WRITE.bit());
        assertRefused(Errno.EINVAL, () -> client.id.qpAttributes(QpState.RTR));
        Hosts.End server = listener.request();
        assertThat(server.expect(CONNECT_REQUEST).parameters().retryCount()).isEqualTo(7);

        server.id.accept(Optional.of(parameters(22, 4, 0, 1, 3)));

        assertThat(client.expect(CONNECT_RESPONSE).parameters().retryCount()).isZero();
        QpAttribute[] sending = {
            QpAttribute.RETRY_COUNT, QpAttribute.RNR_RETRY, QpAttribute.MAX_RD_ATOMIC, QpAttribute.TIMEOUT
        };
        // A packet lifetime of 18 makes a round trip of 19, beside which the adapter's own delay of 16 is lost.
        assertThat(values(client.id, QpState.RTS, sending)).containsExactly(7, 3, 4, 19);
        assertThat(values(server.id, QpState.RTS, sending)).containsExactly(7, 2, 0, 19);
        assertThat(values(client.id, QpState.RTR, QpAttribute.DEST_QP, QpAttribute.MAX_DEST_RD_ATOMIC))
                .containsExactly(22, 0);
        assertThat(values(server.id, QpState.RTR, QpAttribute.DEST_QP, QpAttribute.MAX_DEST_RD_ATOMIC))
                .containsExactly(11, 4);
        assertThat(values(server.id, QpState.INIT, QpAttribute.ACCESS_FLAGS)).containsExactly(2 | 4 | 8);
        assertThat(client.id.qpAttributes(QpState.RTR).address())
                .extracting(Address::lid, Address::sourcePathBits, Address::global)
                .containsExactly(hosts.port("node2").lid(), 0, Optional.empty());
    }

    /** {@code cm_ack_timeout}. */
    @ParameterizedTest
    @CsvSource({"17, 19", "18, 20", "19, 20", "20, 21", "21, 21", "31, 31"})
    void theTimeoutCoversTheRoundTripAndTheRespondersDelay(String delay, int timeout) {
        Hosts hosts = new Hosts(Catalogue.adapter("connectx-6").with("local_ca_ack_delay", delay));

        assertThat(values(
                        hosts.connect(hosts.routed(), hosts.listener()).client().id, QpState.RTS, QpAttribute.TIMEOUT))
                .containsExactly(timeout);
    }

    @Test
    void aLimitedMemberUsesItsSlotAndAFullKeyIsPreferred() {
        Hosts hosts = new Hosts("connectx-6");
        hosts.port("node1").setPkeys(List.of(0x7fff, 0x8001, 0xffff));

        assertThat(values(hosts.routed().id, QpState.INIT, QpAttribute.PKEY_INDEX, QpAttribute.PORT))
                .containsExactly(2, 1);
        hosts.port("node1").setPkeys(List.of(0x7fff, 0x8001));
        assertThat(values(hosts.routed().id, QpState.INIT, QpAttribute.PKEY_INDEX))
                .containsExactly(0);
    }

    /** {@code cma_resolve_iboe_route} and {@code cma_get_roce_udp_flow_label}. */
    @Test
    void aRocePathFollowsThePortsAndTheChosenTimeout() {
        Hosts hosts = new Hosts("connectx-6-dx");
        Hosts.End client = hosts.resolved(PortSpace.TCP, hosts.address("node2"));
        client.id.setAckTimeout(14);
        client.id.resolveRoute(1000);
        client.expect(ROUTE_RESOLVED);

        assertThat(client.id.path().orElseThrow())
                .extracting(PathRecord::flowLabel, PathRecord::packetLifetime)
                .containsExactly((client.id.source().port() * 31 + Hosts.PORT) & 0xf_ffff, 13);
        assertThat(List.of(client.id.sourceGid(), client.id.destinationGid()))
                .containsExactly(
                        hosts.address("node1").gid(), hosts.address("node2").gid());
        hosts.connect(client, hosts.listener());
        assertThat(values(client.id, QpState.RTS, QpAttribute.TIMEOUT)).containsExactly(14);
    }

    @Test
    void aRoceAddressThatHasGoneCannotConnect() {
        Hosts hosts = new Hosts("connectx-6-dx");
        Hosts.End client = hosts.routed();

        hosts.port("node1")
                .netdev()
                .orElseThrow()
                .removeAddress(client.id.source().gid().address());

        assertRefused(Errno.EINVAL, () -> client.id.connect(Hosts.parameters(1, 0)));
    }
}
