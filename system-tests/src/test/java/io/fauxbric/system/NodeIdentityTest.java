package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What real programs learn of their node's name, CPUs, memory policy and limits. */
class NodeIdentityTest {
    private final Shell shell = new Shell(cluster());

    private static ClusterSpec cluster() {
        ClusterBuilder cluster = new ClusterBuilder();
        cluster.node("large").machine(Machine.uniform(2, 2, 16, 2, 1L << 30));
        cluster.node("small").memlockBytes(1 << 20);
        return cluster.build();
    }

    @AfterEach
    void stop() {
        shell.close();
    }

    private List<String> lines(String line) {
        return shell.run(line).quietOut().lines().toList();
    }

    @Test
    void eachNodeHasItsOwnName() {
        assertThat(lines("hostname; uname -n; FAUXBRIC_NODE=small hostname"))
                .containsExactly("large", "large", "small");
        assertThat(lines("hostid; FAUXBRIC_NODE=small hostid")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void toolsAgreeOnTheNumberOfCpus() {
        assertThat(lines("""
                        nproc; nproc --all; getconf _NPROCESSORS_ONLN; lscpu -p | grep -vc '#'
                        lstopo-no-graphics --only pu | wc -l; python3 -c 'import os; print(os.cpu_count())'
                        """)).hasSize(6).containsOnly("128");
    }

    @Test
    void aJvmRunsAndCountsItsBinding() {
        String java = ProcessHandle.current().info().command().orElseThrow();
        assertThat(shell.run("taskset -c 100-102 " + java + " -Xlog:gc+init -XX:+UseSerialGC -version")
                        .successfulOut())
                .contains("CPUs: 128 total, 3 available");
    }

    @Test
    void aBindingIsInheritedAndReadBackByEveryRoute() {
        assertThat(lines("""
                        hwloc-bind pu:127 -- sh -c 'nproc; grep Cpus_allowed_list /proc/self/status; hwloc-bind --get --taskset
                            hwloc-bind -e --taskset; FAUXBRIC_NODE=small nproc'
                        """))
                .containsExactly("1", "Cpus_allowed_list:\t127", "0x8" + "0".repeat(31), "0x8" + "0".repeat(31), "16");
        assertThat(lines("taskset -pc 5-7 $$ >/dev/null; nproc")).containsExactly("3");
    }

    @Test
    void aBindingLeavesTheRealOneAlone() {
        String real = "env -u LD_PRELOAD grep Cpus_allowed_list /proc/self/status";
        assertThat(lines("taskset -c 0 " + real)).isEqualTo(lines(real));
    }

    @Test
    void threadsHaveMasksOfTheirOwn() {
        assertThat(lines(Programs.build("thread_masks", "-pthread")))
                .containsExactly(
                        "older 0 128 inside",
                        "bound 70 1 inside",
                        "its-thread 70 1 inside",
                        "its-child 70 1 inside",
                        "attribute 127 1 inside",
                        "absent 22 -1",
                        "main 100 1 inside");
    }

    @Test
    void memoryBindsToANodeThatOnlyTheModelHas() {
        assertThat(
                        lines(
                                "hwloc-bind --membind numa:3 -- hwloc-bind --get --membind --nodeset; grep Mems_allowed_list /proc/self/status"))
                .containsExactly("0x00000008 (bind)", "Mems_allowed_list:\t0-3");
    }

    @Test
    void theLockedMemoryLimitIsTheNodesAndCanOnlyBeLowered() {
        assertThat(lines("ulimit -l; ulimit -l 64; sh -c 'ulimit -l'; FAUXBRIC_NODE=small sh -c 'ulimit -l'"))
                .containsExactly("unlimited", "64", "1024");
        assertThat(shell.run("ulimit -l 64; ulimit -l 65").err()).contains("not permitted");
    }

    @Test
    void anEmptiedEnvironmentStaysInTheClusterAndDroppingTheShimLeavesIt() throws IOException {
        assertThat(lines("""
                        env -i uname -n; env -i FAUXBRIC_NODE=small uname -n
                        python3 -c "
                        import os, subprocess
                        subprocess.run(['/bin/uname', '-n'], env={})
                        os.waitpid(os.posix_spawn('/bin/uname', ['uname', '-n'], {}), 0)"
                        env -u LD_PRELOAD uname -n
                        """))
                .containsExactly(
                        "large",
                        "small",
                        "large",
                        "large",
                        Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
    }
}
