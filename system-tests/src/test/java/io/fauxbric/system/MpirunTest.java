package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Standard error is not checked: on a busy host, Open MPI warns of its own race between setpgid and exec. */
class MpirunTest {
    @ParameterizedTest
    @ValueSource(strings = {"node1,node2", "node1-ib0,node2-ib0", "198.18.0.1,198.18.0.2"})
    void eachRankIsOnItsOwnNode(String hosts) {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(Mpi.RUN + "-H " + hosts + " -n 2 hostname")
                            .successfulOut()
                            .lines())
                    .containsExactlyInAnyOrder("node1", "node2");
        }
    }

    @Test
    void aRingCrossesEightNodesOverTcp() {
        String ring = Mpi.build("mpi_ring");
        try (Shell shell = new Shell(Scenarios.load("star:8").cluster())) {
            assertThat(shell.run(Mpi.RUN + "--mca pml ob1 --mca btl tcp,self -H " + Mpi.hosts(8) + " " + ring)
                            .successfulOut())
                    .isEqualTo(Mpi.hosts(8).replace(',', ' ') + "\n");
        }
    }
}
