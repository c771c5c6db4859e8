package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenarios;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** UCX and Open MPI. They fall back to TCP in silence, so each test also looks at the port's counters. */
class MiddlewareTest {
    @ParameterizedTest
    @CsvSource({"connectx-6,rc", "connectx-6,ud", "connectx-6-dx,rc", "connectx-6-dx,ud"})
    void ucxMovesTaggedMessages(String model, String transport) {
        try (Shell shell = Shell.pair(model)) {
            String line = "export UCX_TLS=" + transport + "\n"
                    + TwoSides.line("ucx_perftest", "ucx_perftest node2 -t tag_bw -s 100000 -n 50 -w 5");
            assertThat(shell.run(line).successfulOut()).contains("Final:").doesNotContain("ERROR");
            assertThat(TwoSides.bytesOnTheWire(shell)).isGreaterThan(50 * 100_000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            connectx-6    | --mca pml ucx --mca osc ucx
            connectx-6-dx | --mca pml ucx --mca osc ucx
            connectx-6    | --mca pml cm --mca mtl ofi --mca osc pt2pt
            connectx-6-dx | --mca pml cm --mca mtl ofi --mca osc pt2pt
            connectx-6    | --mca pml ob1 --mca btl openib,self --mca btl_openib_allow_ib 1
            """)
    void mpiRunsCollectivesAndOneSidedCallsOnEightNodes(String model, String transport) {
        try (Shell shell = new Shell(Scenarios.load("star:8:" + model).cluster())) {
            assertThat(shell.run(Mpi.RUN + transport + " -H " + Mpi.hosts(8) + " " + Mpi.build("collectives"))
                            .successfulOut())
                    .isEqualTo("verified on 8 nodes\n");
            // The all-to-all alone exchanges 80,000 bytes each way with each of seven peers.
            assertThat(TwoSides.bytesOnTheWire(shell)).isGreaterThan(2 * 7 * 80_000);
        }
    }
}
