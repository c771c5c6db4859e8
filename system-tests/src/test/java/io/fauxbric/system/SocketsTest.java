package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TCP and UDP between nodes. A server holds its sockets open while it runs its client, so nothing waits on time. */
class SocketsTest {
    private final Shell shell = Shell.pair();

    @BeforeAll
    static void build() {
        Programs.build("sockets");
    }

    @AfterEach
    void stop() {
        shell.close();
    }

    private List<String> calls(String words) {
        return shell.run("sockets " + words).quietOut().lines().toList();
    }

    private static String onNode2(String words) {
        return " run 'FAUXBRIC_NODE=node2 sockets " + words + "' ";
    }

    @ParameterizedTest
    @CsvSource({"node1, 198.18.0.1, 198.18.0.2", "node1-ib0, 198.19.0.1, 198.19.0.2"})
    void bothEndsSeeTheAddressesOfTheNetworkThatWasDialled(String name, String server, String client) {
        assertThat(calls("tcp bind 0.0.0.0 7000 listen local" + onNode2("tcp connect " + name + " 7000 local peer")
                        + "accept local"))
                .containsExactly(
                        "local 0.0.0.0 7000",
                        "local " + client + " *",
                        "peer " + server + " 7000",
                        "from " + client + " *",
                        "local " + server + " 7000");
    }

    @Test
    void aPortBelongsToItsNodeAndItsRun() {
        assertThat(calls("tcp bind 0.0.0.0 7000 listen" + onNode2("tcp bind 0.0.0.0 7000 listen local")
                        + "tcp bind node1 7000 tcp bind 127.0.0.1 7000 tcp6 bind :: 7000 udp bind node1 7000"))
                .containsExactly("local 0.0.0.0 7000", "bind EADDRINUSE", "bind EADDRINUSE", "bind EADDRINUSE");
        try (Shell other = Shell.pair()) {
            assertThat(other.run("sockets tcp bind node1 7000 real").quietOut().lines())
                    .hasSize(1)
                    .doesNotContainAnyElementsOf(calls("tcp bind node1 7000 real"));
        }
    }

    @Test
    void aListenerTakesOnlyWhatIsSentToItsAddress() {
        assertThat(calls("tcp bind node1-ib0 7000 listen" + onNode2("tcp connect node1 7000")
                        + "tcp bind node1 7000 listen" + onNode2("tcp connect node1 7000 tcp connect node1-ib0 7000")
                        + "accept"))
                .containsExactly("connect ECONNREFUSED", "from 198.18.0.2 *");
    }

    @Test
    void ipv6SocketsTakeIpv4UnlessToldNotTo() {
        shell.apply("address add node1/ib0 fd7a::1/64");
        shell.apply("address add node2/ib0 fd7a::2/64");
        assertThat(calls("tcp6 bind :: 7000 listen local" + onNode2("tcp connect node1 7000") + "accept"))
                .containsExactly("local :: 7000", "from ::ffff:198.18.0.2 *");
        assertThat(calls("tcp6 v6only bind :: 7001 listen"
                        + onNode2("tcp connect node1 7001 tcp6 v6only connect fd7a::1 7001") + "accept local"
                        + " tcp bind 0.0.0.0 7001"))
                .containsExactly("connect ECONNREFUSED", "from fd7a::2 *", "local fd7a::1 7001");
    }

    @Test
    void datagramsCarryTheSendersAddress() {
        assertThat(calls("udp bind 0.0.0.0 7000"
                        + onNode2("udp send node1-ib0 7000 udp bind node2 7001 send node1 7000") + "receive receive"))
                .containsExactly("from 198.19.0.2 *", "from 198.18.0.2 7001");
    }

    @Test
    void loopbackIsTheNodesOwnAndThenTheHosts() throws IOException {
        try (ServerSocket host = new ServerSocket(0, 8, InetAddress.ofLiteral("127.0.0.1"))) {
            String port = " " + host.getLocalPort();
            assertThat(calls("tcp bind 0.0.0.0" + port + " listen run 'sockets tcp connect 127.0.0.1" + port
                            + "' accept"))
                    .containsExactly("from 127.0.0.1 *");
            assertThat(calls("tcp connect 127.0.0.1" + port + " peer")).containsExactly("peer 127.0.0.1 *");
        }
        assertThat(calls("tcp bind 127.0.0.1 7000 listen" + onNode2("tcp connect node1 7000")))
                .containsExactly("connect ECONNREFUSED");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"tcp listen", "tcp6 listen", "udp bind 0.0.0.0 0", "tcp6 v6only bind :: 0", "udp connect node2 9"
            })
    void nothingListensOnARealNetwork(String words) {
        assertThat(calls(words + " real")).singleElement().asString().matches("real (::ffff:)?127\\..*");
    }

    @Test
    void anotherNodesAddressCannotBeBound() {
        assertThat(calls("tcp bind node2 7000 udp bind 198.19.9.9 0"))
                .containsExactly("bind EADDRNOTAVAIL", "bind EADDRNOTAVAIL");
    }

    /** Each socket is first bound to loopback, from where the host's kernel would let nothing out if the guard failed. */
    @Test
    void anAddressThatNobodyAnswersForFailsAtOnce() {
        String socket = " udp bind 0.0.0.0 0 ";
        shell.apply("address add node2/ib0 192.0.2.1/24");
        assertThat(calls(socket
                        + "connect 198.19.9.9 9 connect 192.0.2.7 9 device eth0 connect node2-ib0 9 device eth9"))
                .containsExactly("connect EHOSTUNREACH", "connect ENETUNREACH", "connect ENETUNREACH", "device ENODEV");

        shell.apply("link down node2/mlx5_0/1");
        assertThat(calls(socket + "connect 198.19.0.2 9 connect node2 9 peer"))
                .containsExactly("connect EHOSTUNREACH", "peer 198.18.0.2 9");
    }

    @Test
    void namesResolveBothWays() {
        assertThat(shell.run("getent ahostsv4 NODE2. | head -1; getent hosts node2-ib0 198.18.0.1 198.19.0.1")
                        .quietOut()
                        .replaceAll(" +", " "))
                .isEqualTo("198.18.0.2 STREAM node2\n198.19.0.2 node2-ib0\n198.18.0.1 node1\n198.19.0.1 node1-ib0\n");
        assertThat(shell.run("getent hosts node2-ib7").status()).isEqualTo(2);
    }
}
