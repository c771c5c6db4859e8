package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RdmaNetlinkTest {
    @Test
    void aLibibverbsWithNoRxeProviderIsNamedOnce(@TempDir Path folder) {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run("cp \"$(cc -print-file-name=libibverbs.so.1)\" %s && LD_LIBRARY_PATH=%<s ibv_devices"
                                    .formatted(folder))
                            .err())
                    .containsOnlyOnce("need rdma-core's rxe provider")
                    .contains(folder.toString(), "ibverbs-providers");
            assertThat(shell.run("ibv_devices").quietOut()).contains("mlx5_0");
        }
    }

    @Test
    void rdmaToolListsTheAdapterAndFollowsItsPort() {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run("rdma dev").quietOut()).startsWith("0: mlx5_0: node_type ca fw ");
            assertThat(shell.run("rdma link").quietOut())
                    .contains("link mlx5_0/1 subnet_prefix fe80:0000:0000:0000 lid ")
                    .contains("state ACTIVE physical_state LINK_UP");
            assertThat(shell.run("rdma system").quietOut()).contains("copy-on-fork on");

            shell.apply("gid prefix node1/mlx5_0/1 0xfec0000000000000");
            assertThat(shell.run("rdma link").quietOut()).contains("subnet_prefix fec0:0000:0000:0000");

            shell.apply("link down node1/mlx5_0/1");
            assertThat(shell.run("rdma link show mlx5_0/1").quietOut()).contains("state DOWN");
            assertThat(shell.run("FAUXBRIC_NODE=node2 rdma link").quietOut()).contains("state ACTIVE");

            shell.apply("device remove node1/mlx5_0");
            assertThat(shell.run("rdma dev").quietOut()).isEmpty();
        }
    }
}
