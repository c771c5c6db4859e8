package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools that people put between a program and its libraries. Each program checks the bytes that it moves. */
class DebuggersTest {
    private static final String TRANSFER = Programs.build("transfer", "-libverbs") + " events";

    @Test
    void valgrindFindsNothingWrong() {
        try (Shell shell = Shell.pair()) {
            String client = "valgrind -q --error-exitcode=9 " + TRANSFER + " node2";
            assertThat(shell.run(TwoSides.line(TRANSFER, client)).quietOut()).contains("verified");
        }
    }

    @Test
    void gdbStopsAProgramCallsTheDeviceFromItAndLetsItFinish() {
        try (Shell shell = Shell.pair()) {
            String client = "gdb -nx -batch -return-child-result -ex 'tbreak perform' -ex run -ex 'shell sleep 0.5'"
                    + " -ex 'print (int) ibv_resize_cq(cq, 64)' -ex 'print cq->cqe >= 64' -ex continue --args "
                    + TRANSFER + " node2";
            assertThat(shell.run(TwoSides.line(TRANSFER, client)).successfulOut())
                    .contains("Temporary breakpoint 1,", "$1 = 0", "$2 = 1", "verified", "exited normally");
        }
    }

    @Test
    void aLibraryThatWasPreloadedBeforeTheRunSeesTheProgramOpenItsDevice(@TempDir Path home) throws IOException {
        Path library = Programs.FOLDER.resolve(Programs.buildAs("own_preload.so", "own_preload", "-shared", "-fPIC"));
        Terminal.Result result = new Terminal(home)
                .type("cp '" + library + "' .; LD_PRELOAD=./own_preload.so fauxbric run -- ibv_devinfo");
        assertThat(result.out()).contains("opening /dev/infiniband/uverbs0", "PORT_ACTIVE");
        assertThat(result.status()).isZero();
    }
}
