package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RdmaNetlinkTest {
    @Test
    void rdmaToolListsTheAdapterAndFollowsItsPort() {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run("rdma dev").quietOut()).startsWith("0: mlx5_0: node_type ca fw ");
            assertThat(shell.run("rdma link").quietOut())
                    .contains("link mlx5_0/1 subnet_prefix fe80:0000:0000:0000 lid ")
                    .contains("state ACTIVE physical_state LINK_UP");
            assertThat(shell.run("rdma system").quietOut()).contains("copy-on-fork on");

            shell.apply("link down node1/mlx5_0/1");
            assertThat(shell.run("rdma link show mlx5_0/1").quietOut()).contains("state DOWN");
            assertThat(shell.run("FAUXBRIC_NODE=node2 rdma link").quietOut()).contains("state ACTIVE");

            shell.apply("device remove node1/mlx5_0");
            assertThat(shell.run("rdma dev").quietOut()).isEmpty();
        }
    }
}
