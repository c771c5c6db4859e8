package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs that connect through {@code rdma_cm}, from node1 to node2. */
class RdmaCmProgramsTest {
    /** {@code HOST} in the client stands for the server's name; {@code bytes} is the payload that must cross. */
    record Pair(String server, String client, long bytes) {
        static Pair of(String both, String toHost, long bytes) {
            return new Pair(both, both + toHost + " HOST", bytes);
        }

        @Override
        public String toString() {
            return client;
        }
    }

    private static final Pair RPING =
            new Pair("rping -s -V -C 10 -S 4096", "rping -c -V -C 10 -S 4096 -a HOST", 2 * 10 * 4096);

    static Stream<Arguments> programs() {
        List<Pair> pairs = new ArrayList<>(List.of(
                RPING,
                Pair.of("ucmatose -C 50 -S 1000", " -s", 2 * 50 * 1000),
                Pair.of("udaddy -C 50 -S 1000", " -s", 2 * 50 * 1000),
                new Pair("rdma_server", "rdma_client -s HOST", 2 * 16),
                new Pair("qperf", "qperf HOST -cm1 -t 1 rc_bw quit", 100 * 4096)));
        for (String endpoint : List.of("msg", "rdm", "dgram")) {
            pairs.add(Pair.of("fi_pingpong -p verbs -c -S 1024 -e " + endpoint, "", 2 * 10 * 1024));
        }
        for (String operation : List.of("send", "write", "read", "atomic")) {
            pairs.add(perftest(operation + "_bw"));
            pairs.add(perftest(operation + "_lat"));
        }
        return Stream.concat(
                Stream.of("connectx-6", "connectx-6-dx")
                        .flatMap(model -> pairs.stream().map(pair -> Arguments.of(model, pair))),
                Stream.of(Arguments.of("cxgb4", RPING), Arguments.of("cxgb4", perftest("write_bw"))));
    }

    private static Pair perftest(String name) {
        return name.startsWith("atomic")
                ? Pair.of("ib_" + name + " -R", "", 1000 * 2 * 8)
                : Pair.of("ib_" + name + " -R -n 200 -s 4096", "", 200 * 4096);
    }

    @ParameterizedTest
    @MethodSource("programs")
    void movesItsDataOverTheFabric(String model, Pair pair) {
        try (Shell shell = Shell.pair(model)) {
            String client = pair.client.replace("HOST", model.equals("connectx-6") ? "node2-ib0" : "node2-eth1");
            shell.run(served(pair.server, client)).successfulOut();
            assertThat(4 * (count(shell, Counter.PORT_XMIT_DATA) + count(shell, Counter.PORT_RCV_DATA)))
                    .isGreaterThan(pair.bytes);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"connectx-6", "connectx-6-dx"})
    void multicastReachesItsMember(String model) {
        try (Shell shell = Shell.pair(model)) {
            shell.run("FAUXBRIC_NODE=node2 stdbuf -oL mckey -m 239.1.2.3 -b 198.19.0.2"
                            + " | { sed '/joined dgid/q'; mckey -m 239.1.2.3 -b 198.19.0.1 -s -o && grep 'status 0'; }")
                    .successfulOut();
            assertThat(count(shell, Counter.MULTICAST_RCV_PACKETS)).isEqualTo(10);
        }
    }

    @ParameterizedTest
    @CsvSource({"connectx-6, ib0, poll", "connectx-6, ib0, epoll", "connectx-6-dx, eth1, epoll"})
    void aShortFlapPassesAndALongOneNeedsANewConnection(String model, String netdev, String mode) {
        assertThat(flap(model, netdev, mode, "100ms"))
                .containsExactly("connected", "port error", "port active", "verified 200 messages");
        List<String> lines = flap(model, netdev, mode, "1s");
        assertThat(lines)
                .containsSubsequence("connected", "port error", "port active", "connected", "verified 200 messages")
                .containsSubsequence("transport retry counter exceeded", "Work Request Flushed Error", "connected")
                .containsOnlyOnce("transport retry counter exceeded");
        assertThat(Collections.frequency(lines, "Work Request Flushed Error")).isEqualTo(7);
    }

    private static List<String> flap(String model, String netdev, String mode, String time) {
        Programs.build("cm_flap", "-lrdmacm", "-libverbs");
        try (Shell shell = Shell.pair(model)) {
            shell.apply("after 100 packets link flap node1/mlx5_0/1 for " + time);
            return shell.run("FAUXBRIC_NODE=node2 cm_flap server | { read listening; cm_flap " + mode + " node2-"
                            + netdev + " && cat; }")
                    .quietOut()
                    .lines()
                    .toList();
        }
    }

    /** Few servers say when they listen, so a client that is refused tries again for as long as its server runs. */
    private static String served(String server, String client) {
        return "FAUXBRIC_NODE=node2 " + server + " & tries=0; until sleep 0.1; " + client
                + "; do kill -0 $! && [ $((tries += 1)) -lt 100 ] || { kill $!; exit 1; }; done; wait $!";
    }

    private static long count(Shell shell, Counter counter) {
        Cluster cluster = shell.bridge().cluster();
        return cluster.lock()
                .call(() -> cluster.node("node2")
                        .adapters()
                        .getFirst()
                        .port(1)
                        .counters()
                        .get(counter));
    }
}
