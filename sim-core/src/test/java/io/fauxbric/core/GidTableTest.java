package io.fauxbric.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import org.junit.jupiter.api.Test;

class GidTableTest {
    /** The order is that of the recorded ConnectX-5: link-local first, and v1 before v2. */
    @Test
    void aRoceAddressLeavesAHoleThatTheNextOneFills() {
        Cluster cluster = new Cluster(ClusterSpec.pair(Catalogue.adapter("connectx-6-dx")));
        AdapterPort port = cluster.adapter("node1/mlx5_0").port(1);
        NetInterface netdev = port.netdev().orElseThrow();
        IpPrefix first = netdev.addresses().getFirst();
        IpPrefix second = IpPrefix.parse("192.0.2.1/24");
        assertThat(port.gids().indexOf(Gid.of(first.address()), GidType.ROCE_V2))
                .isEqualTo(3);

        netdev.addAddress(second);
        netdev.removeAddress(first.address());
        assertThat(port.gids().get(3)).isNull();
        assertThat(port.gids().indexOf(Gid.of(second.address()), GidType.ROCE_V2))
                .isEqualTo(5);

        netdev.addAddress(IpPrefix.parse("192.0.2.2/24"));
        netdev.addAddress(first);
        assertThat(port.gids().indexOf(Gid.of(first.address()), GidType.ROCE_V1))
                .isEqualTo(6);
    }

    /** Soft-RoCE's GID 0 for the MAC address 02:00:00:00:00:01. */
    @Test
    void theLinkLocalGidComesFromTheMacAddress() {
        assertThat(GidTable.linkLocal(0x0200_0000_0001L)).hasToString("fe80:0000:0000:0000:0000:00ff:fe00:0001");
    }
}
