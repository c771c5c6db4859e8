package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real uGNI transports, which are built outside the checkout as docs/ugni.md says. */
class UgniClientsTest {
    private static String folder(String variable, String what) {
        String folder = System.getenv(variable);
        Assumptions.assumeTrue(folder != null, variable + " does not name " + what);
        return Objects.requireNonNull(folder);
    }

    private static String libfabric() {
        folder("FAUXBRIC_GNI_LIBFABRIC", "a libfabric 1.20 that was built with the gni provider");
        return "PATH=$FAUXBRIC_GNI_LIBFABRIC/bin:$PATH; ";
    }

    private static String run(String scenario, String line) {
        try (Shell shell = new Shell(Scenarios.load(scenario).cluster())) {
            String out = shell.run(line).successfulOut();
            Cluster cluster = shell.bridge().cluster();
            return out + "crossed "
                    + cluster.lock()
                            .call(() -> cluster.port("node2/kgni0/1").counters().get(Counter.PORT_RCV_PACKETS) > 1000);
        }
    }

    @Test
    void libfabricListsItsEndpoints() {
        assertThat(run("pair:aries", libfabric() + "fi_info -p gni")).contains("FI_EP_RDM", "FI_EP_DGRAM", "FI_EP_MSG");
    }

    @Test
    void theGetinfoCheckFindsTheProvidersBugs(@TempDir Path home) throws IOException {
        Terminal.Result result = new Terminal(home)
                .type(libfabric()
                        + "fauxbric check getinfo -s pair:aries --provider gni --lib $FAUXBRIC_GNI_LIBFABRIC");
        assertThat(result.status()).isOne();
        assertThat(result.out()).contains("gni ordering tx_attr.msg_order", "gni outcome src_addr/crash");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rdm", "dgram"})
    void libfabricPlaysPingPong(String type) {
        String pingpong = "fi_pingpong -p gni -c -I 10 -e " + type;
        assertThat(run(
                        "pair:aries",
                        libfabric() + "FAUXBRIC_NODE=node2 " + pingpong + " & until " + pingpong
                                + " node2; do kill -0 $! || exit; sleep 0.2; done; wait $!"))
                .contains("=10")
                .endsWith("crossed true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aries", "gemini"})
    void ucxMovesCheckedBytes(String model) {
        String ucx = folder("FAUXBRIC_GNI_UCX", "a UCX 1.10 that was built with uGNI");
        String program = Programs.buildAs(
                "ucp_transfer_ugni",
                "ucp_transfer",
                "-I" + ucx + "/include",
                "-L" + ucx + "/lib",
                "-Wl,-rpath," + ucx + "/lib",
                "-lucp");
        assertThat(run("pair:" + model, "UCX_TLS=ugni UCX_UNIFIED_MODE=y " + program))
                .endsWith("verified\ncrossed true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aries", "gemini"})
    void openMpiRunsOnFourNodes(String model) {
        folder("FAUXBRIC_GNI_OMPI", "a folder with the installed Open MPI's mca_btl_ugni.so");
        String components = "\"$FAUXBRIC_GNI_OMPI:$(ompi_info --path pkglibdir --parsable | cut -d: -f3)\"";
        assertThat(run(
                        "star:4:" + model,
                        Mpi.RUN + "--mca mca_base_component_path " + components
                                + " --mca pml ob1 --mca btl ugni,self --mca osc rdma,pt2pt -H " + Mpi.hosts(4) + " "
                                + Mpi.build("collectives")))
                .isEqualTo("verified on 4 nodes\ncrossed true");
    }
}
