package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.ADDR_RESOLVED;
import static io.fauxbric.verbs.cm.CmEvent.Type.REJECTED;
import static io.fauxbric.verbs.cm.Hosts.PORT;
import static io.fauxbric.verbs.cm.Hosts.assertRefused;
import static io.fauxbric.verbs.cm.Hosts.ip;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.catalogue.Catalogue;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may have which port, and which listener gets a request: {@code cma_check_port} and {@code cma_match_private_data}. */
class BindingTest {
    private final Hosts hosts = new Hosts("connectx-6");

    private CmId id() {
        return hosts.create("node2", PortSpace.TCP).id;
    }

    @ParameterizedTest
    @CsvSource({
        "198.19.0.2, 198.19.0.2, EADDRINUSE",
        "198.19.0.2, 0.0.0.0, EADDRNOTAVAIL",
        "0.0.0.0, 198.19.0.2, EADDRNOTAVAIL",
        "0.0.0.0, 127.0.0.1, EADDRNOTAVAIL",
        "0.0.0.0, ::, EADDRNOTAVAIL",
        "::, 198.19.0.2, EADDRNOTAVAIL"
    })
    void aPortIsTakenUntilItsOwnerGoes(String first, String second, Errno refusal) {
        CmId owner = id();
        owner.bind(ip(first, PORT));
        CmId late = id();

        assertRefused(refusal, () -> late.bind(ip(second, PORT)));
        owner.destroy();
        late.bind(ip(second, PORT));

        assertThat(late.source().port()).isEqualTo(PORT);
    }

    @Test
    void twoAddressesShareAPortAndEachGetsItsOwnRequests() {
        hosts.port("node2").netdev().orElseThrow().addAddress(IpPrefix.parse("198.19.0.99/16"));
        Hosts.End other = hosts.listener(PortSpace.TCP, ip("198.19.0.99", PORT));
        Hosts.End wanted = hosts.listener(PortSpace.TCP, hosts.address("node2"));

        hosts.connect(hosts.routed(), wanted);

        assertThat(other.requests).isEmpty();
    }

    @Test
    void anIpv6OnlyWildcardLeavesIpv4Alone() {
        Hosts.End six = hosts.create("node2", PortSpace.TCP);
        six.id.setFamilyOnly(true);
        six.id.bind(ip("::", PORT));
        six.id.listen();

        hosts.connect(hosts.routed(), hosts.listener());

        assertThat(six.requests).isEmpty();
        assertRefused(Errno.EINVAL, () -> six.id.setFamilyOnly(false));
    }

    @Test
    void anIpv6WildcardTakesIpv4ByDefault() {
        assertThat(hosts.connect(hosts.routed(), hosts.listener(PortSpace.TCP, ip("::", PORT)))
                        .server()
                        .id
                        .source())
                .isEqualTo(hosts.address("node2"));
    }

    @Test
    void reuseLetsBothBindAndNeitherListen() {
        CmId one = id();
        CmId other = id();
        for (CmId each : List.of(one, other)) {
            each.setReuseAddress(true);
            each.bind(hosts.address("node2"));
        }

        assertRefused(Errno.EADDRINUSE, () -> id().bind(hosts.address("node2")));
        assertRefused(Errno.EADDRINUSE, one::listen);
        assertRefused(Errno.EINVAL, () -> one.setReuseAddress(false));
        one.setReuseAddress(true);
        other.destroy();
        one.listen();
        assertRefused(Errno.EINVAL, () -> one.setReuseAddress(true));
    }

    @Test
    void listeningBindsAFreePortAnd1024NeedsNoPrivilege() {
        CmId unbound = id();
        unbound.listen();
        assertThat(unbound.source().port()).isBetween(32768, 60999);

        assertRefused(Errno.EACCES, () -> id().bind(ip("0.0.0.0", 1023)));
        id().bind(ip("0.0.0.0", 1024));
    }

    @Test
    void aBoundSocketIsNotListening() {
        id().bind(ip("0.0.0.0", PORT));
        Hosts.End client = hosts.routed();

        client.id.connect(Hosts.parameters(1, 0));

        client.expect(REJECTED, 8);
    }

    @Test
    void eachCallNeedsItsState() {
        CmId bound = id();
        bound.bind(hosts.address("node2"));
        PathRecord path = hosts.routed().id.path().orElseThrow();

        assertRefused(Errno.EINVAL, () -> bound.bind(ip("0.0.0.0", 0)));
        assertRefused(Errno.EINVAL, () -> bound.resolveAddress(new CmAddress.None(), ip("::1", PORT), 1000));
        assertRefused(Errno.EINVAL, () -> bound.resolveRoute(1000));
        assertRefused(Errno.EINVAL, () -> bound.setPath(path));
        assertRefused(Errno.EINVAL, () -> bound.connect(Hosts.parameters(1, 0)));
        assertRefused(Errno.EINVAL, () -> bound.join(ip("239.1.2.3", 0), false, _ -> {}));
        assertRefused(
                Errno.EINVAL, () -> hosts.create("node1", PortSpace.UDP).id.setAckTimeout(14));
    }

    /** {@code cma_bind_loopback} prefers an active port. */
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void loopbackResolvesToTheFirstActivePort(String address) {
        Hosts twoPorts = new Hosts(Catalogue.adapter("connectx-3").with("ports", "2"));
        twoPorts.port("node1").setPlugged(false);
        Hosts.End end = twoPorts.create("node1", PortSpace.TCP);

        end.id.resolveAddress(new CmAddress.None(), ip(address, PORT), 1000);

        end.expect(ADDR_RESOLVED);
        assertThat(end.id.attachment().orElseThrow().port().number()).isEqualTo(2);
        assertThat(end.id.source().gid()).isEqualTo(ip(address, 0).gid());
    }

    @Test
    void aNativeAddressNeedsItsPortItsSubnetAndItsPartition() {
        Gid theirs = hosts.port("node1").gid();
        Function<CmAddress, Runnable> resolving = target ->
                () -> hosts.create("node2", PortSpace.IB).id.resolveAddress(new CmAddress.None(), target, 1000);

        assertRefused(
                Errno.ENODEV,
                () -> hosts.create("node2", PortSpace.IB).id.bind(new CmAddress.Ib(theirs, 0xffff, 0, 0, 0)));
        assertRefused(Errno.ENODEV, resolving.apply(new CmAddress.Ib(theirs, 0x8001, 0, 0, 0))::run);
        assertRefused(Errno.ENODEV, resolving.apply(new CmAddress.Ib(new Gid(1, 1), 0xffff, 0, 0, 0))::run);
    }

    /** {@code cma_select_ib_ps}. */
    @Test
    void aServiceIdNamesItsPortSpace() {
        CmAddress udp = new CmAddress.Ib(hosts.port("node2").gid(), 0xffff, 0, 0x0111_0000L + PORT, -1);
        CmId any = hosts.create("node2", PortSpace.IB).id;

        assertRefused(Errno.EPROTONOSUPPORT, () -> id().bind(udp));
        any.bind(udp);

        assertThat(any.serviceId(any.source())).isEqualTo(0x0111_0000L + PORT);
    }

    /** {@code validate_net_dev} finds no route from a loopback address through an interface. */
    @Test
    void loopbackDoesNotConnectThroughAnInterface() {
        Hosts.End listener = hosts.create("node1", PortSpace.TCP);
        listener.id.bind(ip("0.0.0.0", PORT));
        listener.id.listen();
        Hosts.End client = hosts.routed(PortSpace.TCP, ip("127.0.0.1", PORT));

        client.id.connect(Hosts.parameters(1, 0));

        client.expect(REJECTED, 28);
    }
}
