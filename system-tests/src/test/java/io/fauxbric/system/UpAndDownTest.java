package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpAndDownTest {
    @Test
    void laterCommandsAreInTheClusterUntilDown(@TempDir Path home) throws IOException {
        Terminal.Result result = new Terminal(home).type("""
                export LD_PRELOAD='libm.so.6' HWLOC_COMPONENTS="-x86,it's"
                before=$(env | sort)
                eval "$(fauxbric up -s pair:cxgb4 -n node2)"
                hostname
                fauxbric ctl link down node2/cxgb4_0/1
                cat /sys/class/infiniband/cxgb4_0/ports/1/state
                fauxbric up 2>&1
                fauxbric down
                [ "$(env | sort)" = "$before" ] && echo restored
                """);
        assertThat(result).isEqualTo(new Terminal.Result(0, """
                node2
                1: DOWN
                fauxbric: this shell already has a cluster; end it first with 'fauxbric down'
                (exit 125)
                restored
                """, ""));
    }

    @Test
    void downWritesTheRecordsAndFailsForAnEventThatNeverFired(@TempDir Path home) throws IOException {
        Terminal.Result result = new Terminal(home).type("""
                eval "$(fauxbric up --strict --trace t.jsonl --report r.html \\
                    --event 'link down node2/mlx5_0/1' --event 'at 1h link up node2/mlx5_0/1')"
                FAUXBRIC_NODE=node2 cat /sys/class/infiniband/mlx5_0/ports/1/state
                ibv_devinfo >/dev/null
                fauxbric down
                echo $? "${FAUXBRIC_SERVER-restored}"
                grep -l query_port t.jsonl; grep -l 'link down node2' r.html
                """);
        assertThat(result)
                .isEqualTo(new Terminal.Result(
                        0,
                        "1: DOWN\n125 restored\nt.jsonl\nr.html\n",
                        "fauxbric: event 'at 1h link up node2/mlx5_0/1' never fired: 'down' came first\n"));
    }

    @Test
    void downNamesAMisuse(@TempDir Path home) throws IOException {
        Terminal.Result result =
                new Terminal(home).type("""
                eval "$(fauxbric up --strict --chaos)"
                %s
                fauxbric down
                """.formatted(Programs.FOLDER.resolve(Programs.build("leaky", "-libverbs"))));
        assertThat(result.err()).startsWith("fauxbric: strict: ").contains("leak");
        assertThat(result.status()).isEqualTo(125);
    }

    @Test
    void aBadScenarioFailsTheEval(@TempDir Path home) throws IOException {
        Terminal.Result result = new Terminal(home).type("eval \"$(fauxbric up -s pair:cxbg4)\"");
        assertThat(result.status()).isEqualTo(125);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("did you mean 'cxgb4'?");
    }
}
