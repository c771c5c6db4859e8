package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Standard error is not checked: on a busy host, Open MPI warns of its own race between setpgid and exec. */
class MpirunTest {
    /** Open MPI refuses root here as it does anywhere. */
    private static final String MPIRUN = "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun ";

    @ParameterizedTest
    @ValueSource(strings = {"node1,node2", "node1-ib0,node2-ib0", "198.18.0.1,198.18.0.2"})
    void eachRankIsOnItsOwnNode(String hosts) {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(MPIRUN + "-H " + hosts + " -n 2 hostname")
                            .successfulOut()
                            .lines())
                    .containsExactlyInAnyOrder("node1", "node2");
        }
    }

    @Test
    void aRingCrossesEightNodesOverTcp() {
        String flags = Shell.run(new ProcessBuilder("sh", "-c", "mpicc --showme:compile; mpicc --showme:link"))
                .successfulOut();
        String ring = Programs.build("mpi_ring", flags.strip().split("\\s+"));
        List<String> nodes =
                IntStream.rangeClosed(1, 8).mapToObj(n -> "node" + n).toList();
        ClusterBuilder cluster = new ClusterBuilder();
        nodes.forEach(node -> cluster.node(node).adapter(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER)));
        try (Shell shell = new Shell(cluster.build())) {
            assertThat(shell.run(MPIRUN + "--mca pml ob1 --mca btl tcp,self -H " + String.join(",", nodes) + " " + ring)
                            .successfulOut())
                    .isEqualTo(String.join(" ", nodes) + "\n");
        }
    }
}
