package io.fauxbric.verbs.cm;

import static io.fauxbric.verbs.cm.CmEvent.Type.ADDR_ERROR;
import static io.fauxbric.verbs.cm.CmEvent.Type.ADDR_RESOLVED;
import static io.fauxbric.verbs.cm.CmEvent.Type.CONNECT_REQUEST;
import static io.fauxbric.verbs.cm.CmEvent.Type.MULTICAST_ERROR;
import static io.fauxbric.verbs.cm.CmEvent.Type.MULTICAST_JOIN;
import static io.fauxbric.verbs.cm.CmEvent.Type.ROUTE_ERROR;
import static io.fauxbric.verbs.cm.CmEvent.Type.ROUTE_RESOLVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpState;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses, paths and multicast groups. */
class ResolutionTest {
    private final Hosts hosts = new Hosts("connectx-6");

    @Test
    void anInfinibandPathJoinsTheTwoPorts() {
        PathRecord path = hosts.routed().id.path().orElseThrow();
        assertThat(path.serviceId()).isEqualTo(0x0106_0000L + Hosts.PORT);
        assertThat(path.sourceLid()).isEqualTo(hosts.port("node1").lid());
        assertThat(path.destinationLid()).isEqualTo(hosts.port("node2").lid());
        assertThat(path.destination().interfaceId())
                .isEqualTo(hosts.port("node2").guid());
        // IBV_MTU_4096 and IBV_RATE_200_GBPS
        assertThat(path)
                .extracting(PathRecord::mtu, PathRecord::rate, PathRecord::pkey)
                .containsExactly(5, 17, 0xffff);
    }

    @Test
    void addressesThatLeadToNoAdapterFailEachInItsOwnWay() {
        Hosts.End end = hosts.create("node1", PortSpace.TCP);
        assertThatThrownBy(() -> end.id.resolveAddress(new CmAddress.None(), Hosts.ip("203.0.113.1", 1), 2000))
                .hasMessageStartingWith("ENETUNREACH");
        end.id.resolveAddress(new CmAddress.None(), Hosts.ip("198.18.0.2", 1), 2000);
        end.expect(ADDR_ERROR, Errno.ENODEV);
        end.id.resolveAddress(new CmAddress.None(), Hosts.ip("198.19.0.77", 1), 2000);
        end.expect(ADDR_ERROR, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(2000);
    }

    @Test
    void anAddressResolvesOnceItsLinkIsBack() {
        hosts.port("node2").setPlugged(false);
        hosts.cluster.clock().schedule(500_000_000, () -> hosts.port("node2").setPlugged(true));
        hosts.resolved(PortSpace.TCP, hosts.address("node2"));
        assertThat(hosts.millis()).isEqualTo(1000);
    }

    @Test
    void aRouteNeedsBothPorts() {
        Hosts.End end = hosts.resolved(PortSpace.TCP, hosts.address("node2"));
        hosts.port("node2").setPlugged(false);
        end.id.resolveRoute(300);
        end.expect(ROUTE_ERROR, Errno.EINVAL);
        hosts.port("node1").setPlugged(false);
        end.id.resolveRoute(300);
        end.expect(ROUTE_ERROR, Errno.ETIMEDOUT);
        assertThat(hosts.millis()).isEqualTo(300);
    }

    /** An IPoIB address holds its port's whole GID (RFC 4391). */
    @Test
    void aSubnetWithAPrefixOfItsOwnStillHasRoutes() {
        hosts.port("node1").setGidPrefix(0xfec0L << 48);
        hosts.port("node2").setGidPrefix(0xfec0L << 48);

        assertThat(hosts.routed().id.path().orElseThrow().destination())
                .isEqualTo(hosts.port("node2").gid());
    }

    @Test
    void aGivenPathTakesThePlaceOfTheQuery() {
        Hosts.End end = hosts.resolved(PortSpace.TCP, hosts.address("node2"));
        end.id.setPath(hosts.routed().id.path().orElseThrow());
        end.expect(ROUTE_RESOLVED);
        assertThat(hosts.connect(end, hosts.listener()).server().id.destination())
                .isEqualTo(end.id.source());
    }

    @Test
    void lowPortsNeedPrivilege() {
        Hosts.End end = hosts.create("node1", PortSpace.TCP);
        assertThatThrownBy(() -> end.id.bind(Hosts.ip("0.0.0.0", 80))).hasMessageStartingWith("EACCES");
        end.id.allowPrivilegedPorts();
        end.id.bind(Hosts.ip("0.0.0.0", 80));
        assertThat(end.id.source().port()).isEqualTo(80);
    }

    @Property(tries = 10, seed = "1")
    void ephemeralPortsAreDistinctAndInLinuxsRange(@ForAll @IntRange(min = 1, max = 300) int count) {
        Hosts fresh = new Hosts("connectx-6");
        assertThat(IntStream.range(0, count)
                        .mapToObj(i -> fresh.listener(PortSpace.TCP, Hosts.ip("::", 0))
                                .id
                                .source()
                                .port()))
                .doesNotHaveDuplicates()
                .allMatch(port -> port >= 32768 && port <= 60999);
    }

    @ParameterizedTest
    @CsvSource({"true, ROCE_V2", "false, ROCE_V1"})
    void roceUsesTheNewestVersionThatTheAdapterHas(String v2, GidType type) {
        Hosts roce = new Hosts(Catalogue.adapter("connectx-6-dx").with("roce_v2", v2));
        Hosts.End client = roce.create("node1", PortSpace.TCP);
        client.id.setTypeOfService(96);
        client.id.resolveAddress(new CmAddress.None(), roce.address("node2"), 1000);
        client.expect(ADDR_RESOLVED);
        client.id.resolveRoute(1000);
        client.expect(ROUTE_RESOLVED);
        Address.GlobalRoute back = roce.connect(client, roce.listener())
                .server()
                .id
                .qpAttributes(QpState.RTR)
                .address()
                .global()
                .orElseThrow();
        assertThat(back.trafficClass()).isEqualTo(96);
        assertThat(back.destination()).isEqualTo(roce.address("node1").gid());
        assertThat(roce.port("node2").gids().get(back.sourceGidIndex()))
                .isEqualTo(new GidTable.Entry(roce.address("node2").gid(), type));
    }

    @Test
    void aLinkLocalAddressConnectsThroughItsInterface() {
        Hosts roce = new Hosts("connectx-6-dx");
        NetInterface netdev = roce.port("node2").netdev().orElseThrow();
        CmAddress target = new CmAddress.Ip(
                CmAddress.Family.IPV6, GidTable.linkLocal(netdev.mac()), Hosts.PORT, 0, netdev.index());
        Hosts.End listener = roce.listener(PortSpace.TCP, Hosts.ip("::", Hosts.PORT));
        assertThat(roce.connect(roce.routed(PortSpace.TCP, target), listener)
                        .server()
                        .id
                        .source())
                .isEqualTo(target);
    }

    @Test
    void nativeAddressesConnectWithAllOfThePrivateData() {
        Gid gid = new Gid(Gid.LINK_LOCAL_PREFIX, hosts.port("node2").guid());
        CmAddress service = new CmAddress.Ib(gid, 0xffff, 0, 0x013f_0000L + Hosts.PORT, -1);
        Hosts.End listener = hosts.listener(PortSpace.IB, service);
        hosts.routed(PortSpace.IB, service).id.connect(Hosts.parameters(1, 92));
        assertThat(listener.request()
                        .expect(CONNECT_REQUEST)
                        .parameters()
                        .privateData()
                        .bytes())
                .hasSize(92);
    }

    @ParameterizedTest
    @CsvSource({
        "UDP, 239.1.2.3, ff12:4001:ffff:0000:0000:0000:0f01:0203, 0x01234567",
        "IPOIB, 239.1.2.3, ff12:401b:ffff:0000:0000:0000:0f01:0203, 0xb1b",
        "IPOIB, ff02::1:2, ff12:601b:ffff:0000:0000:0000:0001:0002, 0xb1b",
        "UDP, ff15:a01b::9, ff15:a01b:0000:0000:0000:0000:0000:0009, 0x01234567"
    })
    void groupsMapAsIpoibsDoAndEndWithTheirPort(PortSpace space, String group, String mgid, int qkey) {
        Hosts.End sender = hosts.resolved(space, hosts.address("node2"));
        Hosts.End member = hosts.create("node2", space);
        member.id.bind(hosts.address("node2"));
        sender.id.join(Hosts.ip(group, 0), true, sender::handle);
        member.id.join(Hosts.ip(group, 0), false, member::handle);

        CmEvent joined = member.expect(MULTICAST_JOIN);
        assertThat(joined.address().global().orElseThrow().destination()).hasToString(mgid);
        assertThat(joined.parameters().qkey()).isEqualTo(qkey);
        assertThat(joined.address().lid())
                .isGreaterThan(0xc000)
                .isEqualTo(sender.expect(MULTICAST_JOIN).address().lid());

        hosts.port("node2").setPlugged(false);
        member.expect(MULTICAST_ERROR, Errno.ENETRESET);
        assertThat(sender.events).isEmpty();
    }
}
