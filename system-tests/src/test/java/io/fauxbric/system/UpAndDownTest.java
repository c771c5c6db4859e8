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
                restored
                """, ""));
    }

    @Test
    void aBadScenarioLeavesNothingToEvaluate(@TempDir Path home) throws IOException {
        Terminal.Result result = new Terminal(home).type("fauxbric up -s pair:cxbg4");
        assertThat(result.status()).isEqualTo(125);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("did you mean 'cxgb4'?");
    }
}
