package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule and each freedom catches a program that passes without it, and lets correct ones be. */
class HiddenBugsTest {
    private static final String PROGRAM = Programs.build("hidden_bugs", "-libverbs");

    private static Shell shell(Set<Rule> rules, Set<Freedom> freedoms) {
        Shell shell = Shell.pair();
        shell.bridge().verbs().enforce(rules);
        shell.bridge().verbs().take(freedoms);
        return shell;
    }

    private static List<TraceEntry.Misuse> misuses(Shell shell) {
        return shell.bridge().verbs().misuses();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reuse               | BUFFER_CHANGED | QP 0x   | RDMA_WRITE wr_id 42 (4 bytes at 0x
            reuse-unsignalled   | BUFFER_CHANGED | QP 0x   | changed before its completion was polled
            reuse-before-answer | BUFFER_CHANGED | QP 0x   | SEND wr_id 42
            unmap-source        | UNMAPPED       | QP 0x   | was unmapped before
            unmap-target        | UNMAPPED       | MR 0x   | had to write 4 bytes
            deregister          | DEREGISTERED   | MR 0x   | wr_id 42
            overrun             | OVERRUN        | CQ 1    | a completion was lost
            exit-unacknowledged | UNACKNOWLEDGED | CQ 1    | read: 1, acknowledged: 0, at exit
            exit-unacknowledged | LEAK           | context | 1 AH, 2 CQ, 2 MR, 1 PD, 4 QP not destroyed at exit
            leak                | LEAK           | context | 1 MR, 1 PD not destroyed when the device was closed
            """)
    void aRuleNamesTheProcessAndTheObject(String bug, Rule rule, String object, String detail) {
        assertThatThrownBy(() -> {
                    try (Shell shell = shell(Set.of(rule), Set.of())) {
                        shell.run(PROGRAM + " " + bug).quietOut();
                        assertThat(misuses(shell)).hasSize(1);
                    }
                })
                .message()
                .containsPattern(
                        "^" + rule + ": hidden_bugs\\[\\d+] on node1/mlx5_0, " + object + ".*" + Pattern.quote(detail));
    }

    @ParameterizedTest
    @CsvSource({
        "reuse, LATE_DMA, the wrong value arrived",
        "poll-once, DELAYED_COMPLETIONS, the receive has not completed",
        "flag-on-other-qp, REORDERING, the flag overtook the data",
        "trust-datagrams, LOST_DATAGRAMS, datagrams are missing"
    })
    void aFreedomBreaksAProgramThatPassesWithoutIt(String bug, Freedom freedom, String complaint) {
        try (Shell calm = Shell.pair();
                Shell chaotic = shell(Set.of(), Set.of(freedom))) {
            calm.run(PROGRAM + " " + bug).quietOut();
            assertThat(chaotic.run(PROGRAM + " " + bug).err()).contains(complaint);
        }
    }

    @Test
    void theFixedProgramsPassEverything() {
        try (Shell shell = shell(Rule.all(), Freedom.all())) {
            shell.run("""
                    for bug in reuse reuse-unsignalled reuse-before-answer unmap-source unmap-target deregister overrun \\
                        exit-unacknowledged leak poll-once flag-on-other-qp trust-datagrams; do
                        hidden_bugs $bug fixed || exit
                    done
                    """).quietOut();
            assertThat(misuses(shell)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ib_write_bw -b -q 2 -n 100                    |
            ib_send_lat -s 4096 -n 100                    |
            env UCX_TLS=rc ucx_perftest                   | -t tag_bw -s 4000 -n 200 -w 5
            env UCX_TLS=ud ucx_perftest                   | -t tag_bw -s 20000 -n 100 -w 5
            fi_pingpong -p verbs -e rdm -c -S 1024 -I 100 |
            """)
    void realProgramsRaiseNoAlarm(String program, @Nullable String clientOptions) {
        try (Shell shell = shell(Rule.all(), Freedom.all())) {
            shell.run(TwoSides.line(program, program + " " + Objects.requireNonNullElse(clientOptions, "") + " node2"))
                    .successfulOut();
            assertThat(TwoSides.bytesOnTheWire(shell)).isGreaterThan(200_000);
            assertThat(misuses(shell)).isEmpty();
        }
    }

    @Test
    void runFailsForAMisuseAndNamesAHangAtOnce(@TempDir Path home) throws IOException {
        Terminal terminal = new Terminal(home);
        String program = Programs.FOLDER.resolve(PROGRAM).toString();
        Terminal.Result result = terminal.type(
                "fauxbric run --strict --except leak -- sh -c '\"$0\" leak; \"$0\" destroy-unacknowledged & until grep -q never err; do sleep 0.05; done; kill $!' '"
                        + program + "' 2>err; status=$?; cat err; exit $status");
        assertThat(result.status()).isEqualTo(125);
        assertThat(result.out())
                .matches(
                        "fauxbric: strict: unacknowledged: hidden_bugs\\[\\d+] on node1/mlx5_0, CQ 1: .* never return\n");
    }
}
