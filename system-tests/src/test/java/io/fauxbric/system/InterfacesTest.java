package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InterfacesTest {
    private final Shell shell = Shell.pair();

    @AfterEach
    void stop() {
        shell.close();
    }

    @Test
    void libcAndIoctlsShowTheNodesOwn() {
        assertThat(shell.run("FAUXBRIC_NODE=node2 " + Programs.build("interfaces"))
                        .quietOut())
                .isEqualTo("""
                        lo type 772 length 6 flags 0x10049
                        eth0 type 1 length 6 flags 0x11043
                        ib0 type 32 length 20 flags 0x11043
                        lo 127.0.0.1 255.0.0.0
                        eth0 198.18.0.2 255.255.0.0
                        ib0 198.19.0.2 255.255.0.0
                        lo ::1 ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
                        1 lo mtu 65536 127.0.0.1
                        2 eth0 speed 1000 mtu 1500 198.18.0.2
                        3 ib0 speed 200000 mtu 2044 198.19.0.2
                        configured lo
                        configured eth0
                        configured ib0
                        """);
    }

    @Test
    void ipAgreesWithSysfsAndProc() {
        String address = shell.run("cat /sys/class/net/ib0/address").quietOut().strip();
        assertThat(shell.run("ip addr show ib0").quietOut())
                .contains("3: ib0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 2044")
                .contains("link/infiniband " + address + " brd 00:ff:ff:ff:ff:12:40:1b:ff:ff:")
                .contains("inet 198.19.0.1/16 brd 198.19.255.255 scope global ib0");
        assertThat(shell.run("ip route; ip route get 198.19.0.2; ip rule; ip neigh")
                        .quietOut())
                .contains("198.18.0.0/16 dev eth0 proto kernel scope link src 198.18.0.1")
                .contains("198.19.0.2 dev ib0 src 198.19.0.1")
                .contains("32766:\tfrom all lookup main")
                .contains("198.18.0.2 dev eth0 lladdr ");
        assertThat(shell.run("cat /proc/net/route /proc/net/dev /proc/net/if_inet6")
                        .quietOut())
                .contains("ib0\t000013C6\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0")
                .contains("   ib0:       0       0    0")
                .contains("00000000000000000000000000000001 01 80 10 80       lo\n");
    }

    @Test
    void carrierAndAddressesFollowEvents() {
        shell.apply("link down node1/mlx5_0/1");
        shell.apply("address add node1/ib0 192.0.2.1/25");
        assertThat(shell.run("ip link show ib0; ip route").quietOut())
                .contains("<NO-CARRIER,BROADCAST,MULTICAST,UP>", "state DOWN")
                .contains("192.0.2.0/25 dev ib0 proto kernel scope link src 192.0.2.1 linkdown");

        shell.apply("device remove node1/mlx5_0");
        assertThat(shell.run("ip -brief addr").quietOut()).contains("eth0").doesNotContain("ib0");
    }

    @Test
    void programsCannotChangeThem() {
        assertThat(shell.run("ip link set ib0 mtu 1500").err()).contains("Operation not permitted");
    }
}
