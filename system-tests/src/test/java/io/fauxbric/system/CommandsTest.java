package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenarios, events and the smaller commands, from a shell. */
class CommandsTest {
    private static final String STATE = "/sys/class/infiniband/mlx5_0/ports/1/state";

    private Terminal terminal;

    @BeforeEach
    void open(@TempDir Path home) throws IOException {
        terminal = new Terminal(home);
    }

    @Test
    void anEventAppliesBeforeTheCommandStarts() {
        assertThat(terminal.type("fauxbric run -n node2 --event 'link down node2/mlx5_0/1' -- sh -c 'cat " + STATE
                        + "; FAUXBRIC_NODE=node1 cat " + STATE + "'"))
                .isEqualTo(new Result(0, "1: DOWN\n4: ACTIVE\n", ""));
    }

    @Test
    void importWritesAScenarioThatRunsAndNeverOverwrites() {
        Result result = terminal.type(
                "echo 'SwitchName=s Nodes=cn[1-2]' >t.conf; fauxbric import t.conf -o c.yaml && fauxbric run -s c.yaml -- hostname; fauxbric import t.conf -o c.yaml");
        assertThat(result.out()).isEqualTo("cn1\n");
        assertThat(result.err()).contains("c.yaml: this file is there already");
    }

    @Test
    void aTimedEventFiresWhileItRuns() {
        assertThat(terminal.type(
                        "fauxbric run --event 'at 100ms link down node1/mlx5_0/1' -- sh -c 'while grep -q ACTIVE "
                                + STATE + "; do sleep 0.05; done; cat " + STATE + "'"))
                .isEqualTo(new Result(0, "1: DOWN\n", ""));
    }

    @Test
    void ctlChangesTheRunningCluster() {
        Result result = terminal.type("fauxbric run -- sh -c 'fauxbric ctl link down node1/mlx5_0/1; cat " + STATE
                + "; fauxbric ctl link up nod1/mlx5_0/1'");
        assertThat(result.out()).isEqualTo("1: DOWN\n");
        assertThat(result.err()).contains("did you mean 'node1'?").hasLineCount(1);
        assertThat(result.status()).isEqualTo(125);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fauxbric run --event 'at 1h link down node1/mlx5_0/1' true   | never fired
            fauxbric run --event 'link dwon node1/mlx5_0/1' true         | did you mean 'down'?
            fauxbric run --event 'link loss switch1/1 9%' true           | never fired
            fauxbric run fauxbric ctl fail 1st reg_mr on node1/mlx5_0 with EIO | never fired
            fauxbric run -n nod2 true                                    | did you mean 'node2'?
            echo 'node: a' >c.yaml; fauxbric run -s c.yaml true          | c.yaml:1: unknown scenario key 'node'
            fauxbric run                                                 | COMMAND
            fauxbric ctl link down node1/mlx5_0/1                        | fauxbric run
            mkdir sys; fauxbric sysfs -o .                               | sys already exists
            touch f; fauxbric sysfs -o f                                 | f: a file is in the way
            fauxbric run --report no/r.html true                         | no/r.html: no such file or folder
            fauxbric run --event 'after 2s link down node1/mlx5_0/1' true | write 'at 2s'
            fauxbric run -s star:3 fauxbric show                         | name a scenario with -s
            fauxbric run -s star:3 fauxbric sysfs -o tree                | name a scenario with -s
            """)
    void ourOwnFailuresEndWith125(String script, String message) {
        Result result = terminal.type(script);
        assertThat(result.err()).startsWith("fauxbric: ").contains(message).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(125);
    }

    @Test
    void sysfsWritesTheTreeThatACommandWouldStartWith() {
        assertThat(terminal.type(
                        "fauxbric sysfs -s pair -s <(echo 'events: link down node2/mlx5_0/1') -n node2 -o a/b && cat a/b"
                                + STATE))
                .isEqualTo(new Result(0, "1: DOWN\n", ""));
    }

    @Test
    void theDemoFitsOneScreen() {
        Result demo = terminal.type("fauxbric demo");
        assertThat(demo).extracting(Result::status, Result::err).containsExactly(0, "");
        assertThat(demo.out())
                .containsSubsequence(
                        "OpenFabrics \"mlx5_0\"", "provider: verbs", "131072000 bytes", "PORT_ACTIVE", "PORT_DOWN");
        assertThat(demo.out().lines()).hasSizeLessThan(45);
    }

    @Test
    void doctorPassesHereAndSaysWhatGoesUntested() {
        Result doctor = terminal.type("fauxbric doctor");
        assertThat(doctor.out())
                .contains("ok      move data", "mlx5dv, DC and XRC")
                .doesNotContain("FAILED");
        assertThat(doctor.status()).isZero();
    }

    @Test
    void doctorGivesTheFix() {
        Result doctor = terminal.type(
                "mkdir few; ln -s $(type -P bash readlink cat grep) few; PATH=$PWD/few a*build/bin/fauxbric doctor");
        assertThat(doctor.out()).contains("fix: install ibverbs-utils").containsOnlyOnce("FAILED");
        assertThat(doctor.status()).isEqualTo(1);
    }

    @Test
    void listNamesEveryModel() {
        assertThat(terminal.type("fauxbric list").out())
                .contains("pair[:MODEL]")
                .contains(Catalogue.adapterNames());
    }
}
