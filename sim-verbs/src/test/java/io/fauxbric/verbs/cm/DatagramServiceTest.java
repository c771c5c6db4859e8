package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.ADDR_ERROR;
import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.ESTABLISHED;
import static io.fauxbric.verbs.cm.CmEvent.Type.MULTICAST_ERROR;
import static io.fauxbric.verbs.cm.CmEvent.Type.MULTICAST_JOIN;
import static io.fauxbric.verbs.cm.CmEvent.Type.UNREACHABLE;
import static io.fauxbric.verbs.cm.Hosts.assertRefused;
import static io.fauxbric.verbs.cm.Hosts.ip;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Groups;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Service ID resolution (IBA 12.11) and multicast, as {@code cma.c} reports them. */
class DatagramServiceTest {
    private static final int RDMA_UDP_QKEY = 0x0123_4567;

    private final Hosts hosts = new Hosts("connectx-6");
    private final Hosts.End client = hosts.routed(PortSpace.UDP, hosts.address("node2"));

    private Hosts.End listener() {
        return hosts.listener(PortSpace.UDP, ip("0.0.0.0", Hosts.PORT));
    }

    private Hosts.End request() {
        Hosts.End listener = listener();
        client.id.connect(Hosts.parameters(0, 1));
        // The request is repeated meanwhile.
        hosts.cluster.clock().advance(Duration.ofSeconds(10));
        Hosts.End server = listener.request();
        assertThat(server.expect(CONNECT_REQUEST).parameters().privateData().bytes())
                .hasSize(216 - 36);
        assertThat(listener.requests).isEmpty();
        return server;
    }

    @Test
    void theAnswerGivesTheQpItsKeyAndItsAddress() {
        Hosts.End server = request();

        server.id.accept(Optional.of(Hosts.parameters(22, 0)));

        CmEvent answer = client.expect(ESTABLISHED);
        assertThat(List.of(
                        answer.parameters().qpNumber(),
                        answer.parameters().qkey(),
                        answer.address().lid()))
                .containsExactly(22, RDMA_UDP_QKEY, hosts.port("node2").lid());
        assertThat(client.id.qpAttributes(QpState.INIT).get(QpAttribute.QKEY)).isEqualTo(RDMA_UDP_QKEY);
        assertRefused(Errno.EINVAL, () -> server.id.accept(Optional.empty()));
        hosts.assertQuiet(client, server);
    }

    @Test
    void aQpThatHasAnotherKeyCannotUseTheService() {
        client.id.qpAttributes(QpState.INIT);

        request().id.accept(Optional.of(ConnectionParameters.datagram(22, 5, PrivateData.NONE)));

        client.expect(ADDR_ERROR, Errno.EINVAL);
    }

    /** The statuses are {@code IB_SIDR_UNSUPPORTED} and {@code IB_SIDR_REJECT}. */
    @ParameterizedTest
    @CsvSource({"absent, 1", "full, 2", "rejecting, 2", "dying, 2"})
    void aServerThatDoesNotAcceptIsUnreachable(String server, int status) {
        switch (server) {
            case "rejecting" -> request().id.reject(RejectReason.CONSUMER, PrivateData.NONE);
            case "dying" -> request().id.destroy();
            default -> {
                if (server.equals("full")) {
                    listener().backlog = 0;
                }
                client.id.connect(Hosts.parameters(0, 0));
            }
        }

        client.expect(UNREACHABLE, status);
        hosts.assertQuiet(client);
    }

    @Test
    void aGroupEndsWithItsLastMember() {
        Hosts.End member = hosts.resolved(PortSpace.UDP, hosts.address("node2"));
        Membership first = member.id.join(ip("239.1.2.3", 0), false, member::handle);
        member.id.join(ip("239.1.2.4", 0), false, member::handle);
        Groups groups = hosts.cluster.fabric().manager().groups();
        assertThat(groups.all()).hasSize(2);

        first.leave();
        assertThat(groups.all()).hasSize(1);
        member.id.destroy();

        assertThat(groups.all()).isEmpty();
        hosts.assertQuiet(member);
    }

    @Test
    void aJoinNeedsASubnetAdministrator() {
        Hosts.End member = hosts.resolved(PortSpace.UDP, hosts.address("node2"));
        hosts.cluster.fabric().manager().setRunning(false);

        member.id.join(ip("239.1.2.3", 0), false, member::handle);

        member.expect(MULTICAST_ERROR, Errno.ETIMEDOUT);
    }

    /** {@code cma_iboe_set_mgid} and {@code cma_iboe_join_multicast}. */
    @ParameterizedTest
    @CsvSource({
        "true, 239.1.2.3, ::ffff:239.1.2.3, 64",
        "false, 239.1.2.3, ff0e::ffff:239.1.2.3, 1",
        "false, ff0e::5, ff0e::5, 1"
    })
    void aRoceGroupIsItsAddress(String v2, String group, String mgid, int hopLimit) {
        Hosts roce = new Hosts(Catalogue.adapter("connectx-6-dx").with("roce_v2", v2));
        Hosts.End member = roce.resolved(PortSpace.UDP, roce.address("node2"));
        assertRefused(Errno.EINVAL, () -> member.id.join(ip("0.0.0.0", 0), false, member::handle));

        member.id.join(ip(group, 0), false, member::handle);

        assertThat(member.expect(MULTICAST_JOIN).address().global().orElseThrow())
                .extracting(Address.GlobalRoute::destination, Address.GlobalRoute::hopLimit)
                .containsExactly(Gid.parse(mgid), hopLimit);
    }
}
