package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program of ours that checks every byte, under the conditions that users run it in. */
class TransferTest {
    private static final long BYTES = 3_534_826;
    private static final String VERIFIED = "verified " + BYTES + " bytes by each of send, write and read\n";

    private static String transfer() {
        return Programs.build("transfer", "-libverbs");
    }

    @ParameterizedTest
    @CsvSource({"connectx-6,poll", "connectx-6,events", "connectx-6-dx,poll", "connectx-6-dx,events", "qib,poll"})
    void movesEveryByteAndCountsIt(String model, String mode) {
        try (Shell shell = Shell.pair(model)) {
            assertThat(shell.run(TwoSides.line(transfer() + " " + mode)).quietOut())
                    .isEqualTo(VERIFIED);
            long sentWords = Long.parseLong(shell.run("cat /sys/class/infiniband/*/ports/1/counters/port_xmit_data")
                    .quietOut()
                    .strip());
            // A send and a write leave this port, and headers add under a tenth at an MTU of 1024.
            assertThat(sentWords * 4).isBetween(2 * BYTES, 2 * BYTES * 11 / 10);
        }
    }

    @Test
    void worksOverTheWriteAbi() {
        Path library = Programs.FOLDER.resolve(Programs.build("write_abi", "-shared", "-fPIC"));
        try (Shell shell = Shell.pair()) {
            String line = "cd '" + library.getParent() + "'; LD_PRELOAD=./write_abi:$LD_PRELOAD\n"
                    + TwoSides.line(transfer() + " events");
            assertThat(shell.run(line).quietOut()).isEqualTo(VERIFIED);
        }
    }

    @Test
    void addressSanitizerRunsAndStillCatchesAnOverflow() {
        String checked = Programs.buildAs("transfer-asan", "transfer", "-fsanitize=address", "-libverbs");
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(TwoSides.line(checked + " poll")).quietOut()).isEqualTo(VERIFIED);
            Shell.Result planted = shell.run(TwoSides.line(checked + " poll", checked + " overflow node2"));
            assertThat(planted.status()).isNotZero();
            assertThat(planted.err()).contains("AddressSanitizer: heap-buffer-overflow", "in verify");
        }
    }

    @Test
    void worksWithoutProcessVmOrNamespaces(@TempDir Path home) throws IOException {
        Terminal.Result result = denied(home, "vm");
        assertThat(result).isEqualTo(new Terminal.Result(0, VERIFIED, ""));
    }

    @Test
    void withNoWayIntoMemoryItIsRefusedWithTheFix(@TempDir Path home) throws IOException {
        Terminal.Result result = denied(home, "vm+mem");
        assertThat(result.status()).isNotZero();
        assertThat(result.err())
                .containsOnlyOnce("Allow process_vm_readv and process_vm_writev")
                .doesNotContain("Exception");
    }

    private static Terminal.Result denied(Path home, String what) throws IOException {
        Files.writeString(home.resolve("both.sh"), TwoSides.line(transfer() + " poll"));
        return new Terminal(home)
                .type("PATH='" + Programs.FOLDER + "':$PATH; " + Programs.build("deny") + " " + what
                        + " fauxbric run -- sh both.sh");
    }

    @Test
    void aPeerKilledInMidTransferIsRetriedAndGivenUp() {
        try (Shell shell = Shell.pair()) {
            String client = transfer() + " forever node2 | { read -r moving; kill -9 $!; cat; }";
            assertThat(shell.run(TwoSides.line(transfer() + " poll", client)).out())
                    .isEqualTo("transport retry counter exceeded\n");
            assertThat(shell.run(TwoSides.line(transfer() + " poll")).quietOut())
                    .isEqualTo(VERIFIED);
        }
    }

    @Test
    void aCablePulledInMidTransferShowsInVerbsAndSysfsAlike() {
        try (Shell shell = Shell.pair()) {
            shell.apply("after 10000 packets link down node1/mlx5_0/1");
            assertThat(shell.run(TwoSides.line(transfer() + " poll", transfer() + " forever node2"))
                            .out())
                    .isEqualTo("moving\ntransport retry counter exceeded\n");
            assertThat(shell.run("cd /sys/class/infiniband/mlx5_0/ports/1; cat state counters/link_downed; ibv_devinfo")
                            .quietOut())
                    .startsWith("1: DOWN\n1\n")
                    .contains("PORT_DOWN (1)");
        }
    }

    @Test
    void randomCommandsGetErrorsAndDisturbNobody() {
        String garbage = Programs.build("garbage", "-libverbs");
        try (Shell shell = Shell.pair()) {
            String line = "(" + TwoSides.line(transfer() + " events") + ") & " + garbage + " && wait $!";
            assertThat(shell.run(line).quietOut().lines())
                    .containsExactlyInAnyOrder(VERIFIED.strip(), "most refused, 0 broke the server");
        }
    }

    /** The expectations are those of ibv_post_send(3), ibv_wr_post(3), ibv_reg_mr(3) and mlx5's queue accounting and scatter to CQE. */
    @Test
    void postingAndRegisteringFailAsOnHardware() {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(Programs.build("posting", "-libverbs")).quietOut())
                    .isEqualTo("""
                    six sends: Cannot allocate memory at 4
                    before polling: Cannot allocate memory
                    after polling: Success
                    receives taken: 4
                    bursts: some refused, 0 wrong
                    an inline read: Invalid argument
                    after a reset: Invalid argument
                    of 32 bytes, 0 before the poll and 32 after
                    of 33 bytes, 33 before the poll and 33 after
                    after a destroy, receive 2: kept
                    after a destroy, receive 2: kept
                    a child forked during a post: status 0
                    channels with no descriptor free: 0, then 1
                    12 bytes: inline list
                    13 bytes: scatter list
                    a batch too large: Cannot allocate memory, and none ran
                    late receive 7: Work Request Flushed Error
                    unread events: 1, then 0
                    read-only, for reading: registered
                    read-only, for writing: Bad address
                    unmapped: Bad address
                    past the limit: Cannot allocate memory
                    """);
        }
    }
}
