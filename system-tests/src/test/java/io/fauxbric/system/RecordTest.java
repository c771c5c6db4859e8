package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code fauxbric record} inside a simulated cluster, and what the tools print on its replay. */
class RecordTest {
    private static final String SITE = """
            nodes:
              secret-login:
                adapters:
                  - {model: connectx-3, ports: 2, max_qp: 4242, node_guid: 0x0002c90300abcde0, port: {2: {cabled: false}}}
                  - {model: connectx-6-dx, port: {1: {mac: "0c:42:a1:ab:cd:e7", netdev: enx0c42a1abcde7, mtu: 9000, addresses: 203.0.113.77/24}}}
                files:
                  /sys/class/infiniband/mlx4_0/ports/1/counters/symbol_error: {fails: EINVAL}
              secret-cn:
                adapters: {model: connectx-6, node_guid: 0x0c42a10300abcdf0}
            """;
    private static final String LOOK =
            "ibstat; ibv_devinfo -v; ibnetdiscover | grep -v ^#; hostname; lstopo-no-graphics --no-io;"
                    + " cat /sys/class/infiniband/mlx4_0/ports/1/counters/symbol_error 2>&1; true";

    @TempDir
    Path home;

    private String type(String script) throws IOException {
        Files.writeString(home.resolve("site.yaml"), SITE);
        Terminal.Result result = new Terminal(home).type("set -e; PATH=$PATH:/usr/sbin\n" + script);
        assertThat(result.status()).as("%s", result).isZero();
        return result.out();
    }

    private String replay(String recording, String line) {
        Scenario scenario = Scenarios.load(home.resolve(recording));
        assertThat(scenario.unplaced()).isEmpty();
        try (Shell shell = new Shell(scenario.cluster())) {
            scenario.events().forEach(shell.bridge()::apply);
            return shell.run(line).successfulOut();
        }
    }

    @Test
    void aReplayLooksLikeTheMachine() throws IOException {
        type("fauxbric run -s site.yaml -- sh -c '" + LOOK + "; fauxbric record -o site.tar.gz' >real");
        String replayed = replay("site.tar.gz", LOOK);
        assertThat(replayed)
                .isEqualTo(Files.readString(home.resolve("real")))
                .contains("4242", "secret-cn", "Invalid argument");
    }

    @Test
    void theShellLineNeedsNoJava() throws IOException {
        String line = Files.readAllLines(Programs.CHECKOUT.resolve("docs/replay.md")).stream()
                .filter(each -> each.startsWith("{ ibstat"))
                .findFirst()
                .orElseThrow();
        try (Shell shell = Shell.pair()) {
            shell.run("cd " + home + "; { ibstat; ibv_devinfo -v; } >real; " + line)
                    .quietOut();
        }
        String replayed = replay("node1.txt", "ibstat; ibv_devinfo -v");
        assertThat(replayed).isEqualTo(Files.readString(home.resolve("real"))).contains("max_qp");
    }

    @Test
    void anAnonymousRecordingNamesNothingAndStillJoinsUp() throws IOException {
        type("""
                fauxbric run -s site.yaml -- fauxbric record --anonymize -o site.tar.gz
                gzip -dc site.tar.gz | tr -d ':\\0' >bytes
                """);
        String replayed = replay("site.tar.gz", "hostname; ibhosts; ibv_devinfo -v");
        assertThat(Files.readString(home.resolve("bytes"), StandardCharsets.ISO_8859_1))
                .doesNotContainIgnoringCase(
                        "secret", "abcde0", "abcde1", "abcde7", "abcdf0", "cb00714d", "203.0.113", "007100cb");
        assertThat(replayed)
                .startsWith("host1\n")
                .contains("\"host1 HCA-1\"", "\"host2 HCA-1\"", "::ffff:10.0.0.1", "4242");
    }

    @Test
    void aWatchReplaysItsChanges() throws IOException {
        String out = type("""
                fauxbric run -- bash -c '
                    set -m; fauxbric record --no-fabric --watch --interval 20ms -o watch.tar.gz 2>notes &
                    until grep -qs watching notes; do kill -0 $! || exit; sleep 0.02; done
                    fauxbric ctl counter add node1/mlx5_0/1 port_xmit_data 9000000000
                    fauxbric ctl link down node1/mlx5_0/1
                    kill -INT $!; wait $!'
                fauxbric sysfs -s watch.tar.gz -o first
                fauxbric sysfs -s watch.tar.gz --at 1h -o last
                cat {first,last}/sys/class/infiniband/mlx5_0/ports/1/{state,counters/{link_downed,port_xmit_data}} | xargs
                """);
        assertThat(out).isEqualTo("4: ACTIVE 0 0 1: DOWN 1 9000000000\n");
    }
}
