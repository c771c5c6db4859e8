package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Go and static programs, with {@code --mount} and without. */
class BypassTest {
    private Terminal terminal;
    private Path home;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        home = folder;
        terminal = new Terminal(home);
        for (String program : List.of(
                Programs.build("watch_port", "-static"),
                Programs.buildAs("static_helper", "helper", "-static"),
                Programs.buildAs("go_helper", "helper", "-DGO"),
                Programs.build("walk_fts"),
                Programs.build("deny"))) {
            Files.createSymbolicLink(home.resolve(program), Programs.FOLDER.resolve(program));
        }
    }

    private Result mounted(String script) throws IOException {
        Assumptions.assumeTrue(
                terminal.type("unshare -Urm sh -c 'mount -t tmpfs none /sys <>/dev/fuse'")
                                .status()
                        == 0,
                "this host allows no user namespace, or has no /dev/fuse");
        Files.writeString(home.resolve("script"), script);
        // As a user who is not root, and so has to make a user namespace.
        return terminal.type("unshare --map-user=1234 --map-group=1234 fauxbric run --mount -- bash script");
    }

    @Test
    void aRunningStaticProgramSeesTrafficAndFaultsOnItsOwnNode() throws IOException {
        assertThat(mounted("""
                id -u
                coproc ./watch_port
                look() { echo >&${COPROC[1]}; read -r line <&${COPROC[0]}; echo "$line"; }
                look
                FAUXBRIC_NODE=node2 ibv_ud_pingpong -n 5 >/dev/null &
                until ibv_ud_pingpong -n 5 node2 >/dev/null 2>&1; do sleep 0.05; done
                fauxbric ctl link down node1/mlx5_0/1
                look
                echo | FAUXBRIC_NODE=node2 ./watch_port
                fauxbric ctl device remove node1/mlx5_0
                look
                """)).isEqualTo(new Result(0, """
                1234
                4: ACTIVE;0;
                1: DOWN;5;
                4: ACTIVE;5;
                No such device;No such device;
                """, ""));
    }

    /** On the mount, find, grep and fts go through libc and the kernel alone. */
    @Test
    void theMountedTreeIsTheShimsTreeErrorsIncluded() throws IOException {
        Result result = mounted("""
                dump='find /sys/class /sys/devices/pci* -printf "%p %M %s %l\\n" | sort
                    grep -a . /sys/class/infiniband/*/{*,ports/1/*,ports/1/gid_attrs/types/?} 2>&1
                    ./walk_fts /sys/class/infiniband /sys/class/infiniband/mlx5_0/ /sys/none'
                bash -c "$dump" >shim
                env -u LD_PRELOAD bash -c "$dump" >mount
                diff shim mount && grep -a mlx5_0/ports/1/gid_attrs/types/1: mount
                ln -s /sys/class/infiniband link; ls link/
                """);
        assertThat(result.out()).endsWith("types/1: Invalid argument\nmlx5_0\n").hasLineCount(2);
        assertThat(result.status()).isZero();
    }

    @Test
    void nodeExporterSeesALinkGoDown() throws IOException {
        assertThat(mounted(NodeExporter.startOn("/sys") + """
                scrape | grep infiniband_state_id
                fauxbric ctl link down node1/mlx5_0/1
                scrape | grep -e infiniband_state_id -e link_downed
                """).out()).isEqualTo("""
                node_infiniband_state_id{device="mlx5_0",port="1"} 4
                node_infiniband_link_downed_total{device="mlx5_0",port="1"} 1
                node_infiniband_state_id{device="mlx5_0",port="1"} 1
                """);
    }

    @Test
    void nodeExporterIsNamedWithoutTheMount() {
        Assumptions.assumeTrue(Files.isExecutable(NodeExporter.PROGRAM), "prometheus-node-exporter is absent");
        assertThat(terminal.type("fauxbric run -- sh -c 'prometheus-node-exporter --version'")
                        .err())
                .contains("prometheus-node-exporter is a Go program", "--mount");
    }

    @Test
    void aHostWithoutNamespacesGetsTheFix() {
        Result result = terminal.type("./deny vm fauxbric run --mount -- echo started");
        assertThat(terminal.type("./deny vm fauxbric doctor").out())
                .containsSubsequence(
                        "FAILED  read a child's memory",
                        "ok      share memory",
                        "absent  mount /sys",
                        "fix: allow user namespaces");
        assertThat(result.err()).contains("cannot make a user namespace", "fix: ", "fauxbric sysfs");
        assertThat(result).extracting(Result::status, Result::out).containsExactly(125, "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ./watch_port                                   | 0 | ./watch_port is statically linked
            sh -c ./watch_port                             | 0 | ./watch_port is statically linked
            env PATH=/nowhere:. watch_port                 | 0 | watch_port is statically linked
            env ./static_helper 0 /sys/class/infiniband    | 0 | ./static_helper is statically linked
            ./go_helper                                    | 0 | ./go_helper is a Go program
            sh -c './go_helper; exit 3'                    | 3 | if that is why the command failed
            ./static_helper 3                              | 3 | if that is why the command failed
            """)
    void aProgramThatMayWantTheNodeRunsAndDrawsOneLine(String command, int status, String message) {
        Result result = terminal.type("fauxbric run -- " + command + " </dev/null");
        assertThat(result.err()).contains(message, "--mount").hasLineCount(1);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void helpersAndProgramsSentToTheHostDrawNothing() {
        assertThat(terminal.type("""
                fauxbric run -- ./static_helper
                fauxbric run -- sh -c './go_helper; env -u LD_PRELOAD ./watch_port' </dev/null
                fauxbric run -- sh -c './static_helper 3'
                """)).isEqualTo(new Result(3, "", ""));
    }
}
