package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The connection manager's answers through the real librdmacm. */
class RdmaCmCasesTest {
    private static final String CASES = " 198.19.0.1 198.19.0.77";

    /**
     * What cm_cases prints on Linux 6.1 with Soft-RoCE, but for the silent neighbour: that machine's interface had no
     * ARP, and the time-out is from the kernel's {@code addr.c}.
     */
    private static final String ON_LINUX = """
            bind a foreign address: EADDRNOTAVAIL
            bind: ok
            bind twice: EINVAL
            same port: EADDRINUSE
            same port, wildcard: EADDRNOTAVAIL
            same port, IPv6 wildcard: EADDRNOTAVAIL
            same port, IPv6 only: ok
            same port, UDP: ok
            reuse: ok
            listen on a shared port: EADDRINUSE
            link-local with no interface: EINVAL
            route before address: EINVAL
            disconnect with no connection: EINVAL
            unknown option: ENOSYS
            wide TOS: EINVAL
            silent neighbour: ADDR_ERROR -110, 0 bytes ''
            loopback: ADDR_RESOLVED 0, 0 bytes ''
            loopback route: ENODEV
            path: pkey 0xffff hops 64 lifetime 18 reversible 1
            no listener: REJECTED 8, 148 bytes ''
            57 bytes: EINVAL
            request: CONNECT_REQUEST 0, 56 bytes 'hello'
            reject with 149 bytes: EINVAL
            rejected: REJECTED 28, 148 bytes 'no'
            request destroyed: REJECTED 28, 148 bytes ''
            request: CONNECT_REQUEST 0, 56 bytes 'again'
              qp 102 resources 2 depth 6 retry 7 rnr 4
              mask 0x39 access 14 qp 0 reads 0/0 timeout 0 retry 0 rnr 0/0 hops 0
              mask 0x129181 access 0 qp 102 reads 0/2 timeout 0 retry 0 rnr 0/0 hops 64
              mask 0x12e01 access 0 qp 0 reads 6/0 timeout 19 retry 7 rnr 4/0 hops 0
            response: CONNECT_RESPONSE 0, 196 bytes 'welcome'
              qp 203 resources 2 depth 3 retry 0 rnr 0
              mask 0x39 access 14 qp 0 reads 0/0 timeout 0 retry 0 rnr 0/0 hops 0
              mask 0x129181 access 0 qp 203 reads 0/2 timeout 0 retry 0 rnr 0/0 hops 64
              mask 0x12e01 access 0 qp 0 reads 3/0 timeout 19 retry 7 rnr 0/0 hops 0
            established: ESTABLISHED 0, 0 bytes ''
            notify: EISCONN
            same QP again: reason 10, old client disconnected 1
            peer destroyed: DISCONNECTED 0, 0 bytes ''
            listener destroyed: REJECTED 28, 148 bytes ''
            no UDP listener: UNREACHABLE 1, 136 bytes ''
            UDP request: CONNECT_REQUEST 0, 180 bytes 'who'
            UDP reply: ESTABLISHED 0, 136 bytes 'me'
              qp 300 qkey 0x1234567
            UDP rejected: UNREACHABLE 2, 136 bytes 'no'
            join: MULTICAST_JOIN 0, 0 bytes ''
              qp 0xffffff qkey 0x1234567 hops 64 group 00000000000000000000ffffef010203
            leave: ok
            left on the old channel: 0
            migrated: ADDR_RESOLVED 0, 0 bytes ''
            """;

    @Test
    void roceAnswersAsLinuxDoes() {
        try (Shell shell = Shell.pair("connectx-6-dx")) {
            assertThat(shell.run(cases()).quietOut()).isEqualTo(ON_LINUX);
        }
    }

    @Test
    void infinibandDiffersOnlyInItsPathsAndGroups() {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(cases()).quietOut())
                    .isEqualTo(ON_LINUX.replace("loopback route: ENODEV", "loopback route: ok")
                            .replace("hops 64", "hops 0")
                            .replace("lifetime 18", "lifetime 0")
                            .replace("timeout 19", "timeout 16")
                            .replace("00000000000000000000ffffef010203", "ff124001ffff0000000000000f010203"));
        }
    }

    @Test
    void randomCommandsGetErrorsAndDisturbNobody() {
        try (Shell shell = Shell.pair()) {
            String alone = shell.run(cases()).quietOut();
            String both = shell.run(Programs.build("cm_noise") + " 198.19.0.1 >&2 & " + cases() + " && wait $!")
                    .successfulOut();
            assertThat(both).isEqualTo(alone);
            // EIO would be a fault of the server's own.
            assertThat(shell.run("cm_noise 198.19.0.1").quietOut().lines())
                    .contains("ok", "EINVAL", "ENOENT", "ENOSPC", "ENOSYS", "EFAULT", "EAGAIN")
                    .doesNotContain("EIO");
        }
    }

    @Test
    void libfabricListsTheAdapterOnlyWhileItsPortIsUp() {
        String program = Programs.build("fi_verbs", "-lfabric");
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(program).quietOut().lines())
                    .contains(
                            "verbs mlx5_0 FI_EP_MSG",
                            "verbs mlx5_0-dgram FI_EP_DGRAM",
                            "verbs;ofi_rxm mlx5_0 FI_EP_RDM");
            assertThat(shell.run("fi_info -p verbs").quietOut())
                    .containsSubsequence("provider: verbs", "domain: mlx5_0", "FI_PROTO_RDMA_CM_IB_RC");

            shell.apply("link down node1/mlx5_0/1");
            assertThat(shell.run(program).quietOut()).isEqualTo("No data available\n");
            assertThat(shell.run("fi_info -p verbs").err()).isEqualTo("fi_getinfo: -61\n");
            assertThat(shell.run("FAUXBRIC_NODE=node2 " + program).quietOut()).contains("mlx5_0");

            shell.apply("link up node1/mlx5_0/1");
            assertThat(shell.run(program).quietOut()).contains("verbs mlx5_0 FI_EP_MSG");
        }
    }

    private static String cases() {
        return Programs.build("cm_cases", "-lrdmacm") + CASES;
    }
}
