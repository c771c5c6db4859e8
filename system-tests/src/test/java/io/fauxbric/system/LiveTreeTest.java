package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.spec.FileSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs read their node's {@code /sys}, {@code /proc} and {@code /dev} through the shim. */
class LiveTreeTest {
    private static final String ADAPTER = "/sys/class/infiniband/mlx5_0";

    private final Shell shell = Shell.pair();

    @AfterEach
    void stop() {
        shell.close();
    }

    private String out(String line) {
        return shell.run("export LC_ALL=C A=" + ADAPTER + "; " + line).quietOut();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-D_FORTIFY_SOURCE=2", "-D_FILE_OFFSET_BITS=64", "-fsanitize=address"})
    void everyRouteOfLibcReachesTheTree(String option) {
        shell.apply("sysfs node1 " + ADAPTER + "/hw_rev fails ENODATA");
        assertThat(out(Programs.buildAs("path_routes" + option.replace('=', '-'), "path_routes", option, "-pthread")))
                .isEqualTo("""
                        slashes 1: CA
                        from-root 1: CA
                        from-proc node1
                        from-copy 1: CA
                        from-opendir 1: CA
                        write EACCES
                        create EACCES
                        not-a-directory ENOTDIR
                        no-follow ELOOP
                        failing ENODATA
                        fopen 1: CA
                        freopen 1: CA
                        failing-fopen ENODATA
                        failing-fdopen ENODATA
                        scandir 3 1
                        glob /sys/class/infiniband/mlx5_0/ports/1/state
                        nftw 0 1
                        stat 100444 4096 0 1 62656572
                        access 0 -1
                        cwd 1
                        relative 4: ACTIVE
                        threads 0
                        """);
    }

    @Test
    void toolsThatWalkTreesAgree() {
        assertThat(out("ls -lR /sys | grep -c '^-'")).isEqualTo(out("find /sys -type f | wc -l"));
        assertThat(out("python3 -c \"import os; print(sum(len(d) + len(f) for _, d, f in os.walk('/sys')))\""))
                .isEqualTo(out("find /sys -mindepth 1 | wc -l"));
        assertThat(out("find /dev/infiniband -type c -name 'uverbs*' -exec stat -c '%n %t:%T' {} +"))
                .isEqualTo("/dev/infiniband/uverbs0 e7:c0\n");
    }

    @Test
    void anOpenDeviceHasTheStatusOfItsFile() {
        String status = "stat -c '%F %t:%T %i' ";
        assertThat(out(status + "- <>/dev/infiniband/uverbs0"))
                .startsWith("character special file e7:c0")
                .isEqualTo(out(status + "/dev/infiniband/uverbs0"));
    }

    @Test
    void copiesHaveTheContentAndNoPadding(@TempDir Path folder) throws IOException {
        out("cp -r $A/ports/1/pkeys $A/node_type " + folder);
        assertThat(Files.readString(folder.resolve("node_type"))).isEqualTo("1: CA\n");
        assertThat(Files.readString(folder.resolve("pkeys/0"))).isEqualTo("0xffff\n");
    }

    @Test
    void theWorkingDirectoryAndDescriptorsSurviveExec() {
        assertThat(out("cd $A/ports; cat 1/state; env pwd; readlink /proc/self/cwd; cd -P ..; ls ports"))
                .isEqualTo("4: ACTIVE\n" + out("realpath $A/ports").repeat(2) + "1\n");
        assertThat(out("exec 3<$A 4<$A/node_type; cat /proc/self/fd/3/node_type; stat -c %s - <&4; cat <&4"))
                .isEqualTo("1: CA\n4096\n1: CA\n");
        assertThat(out("cd /sys/class; cat ../../etc/passwd")).isEqualTo(out("cat /etc/passwd"));
    }

    @Test
    void aDetourThroughAProcessFolderStillEndsOnTheNode() {
        assertThat(
                        out(
                                "cd /proc/$$; cat ../sys/kernel/hostname /proc/self/../sys/fs/../kernel/hostname root$A/node_type"))
                .isEqualTo("node1\nnode1\n1: CA\n");
    }

    @Test
    void eventsShowInFilesAndListings() {
        assertThat(out("ls /sys/class/infiniband; cat $A/ports/1/state")).isEqualTo("mlx5_0\n4: ACTIVE\n");
        shell.apply("link down node1/mlx5_0/1");
        assertThat(out("cat $A/ports/1/state")).isEqualTo("1: DOWN\n");
        shell.apply("device remove node1/mlx5_0");
        assertThat(out("ls /sys/class/infiniband; FAUXBRIC_NODE=node2 ls /sys/class/infiniband"))
                .isEqualTo("mlx5_0\n");
    }

    @Test
    void anOpenFileIsReadAfreshFromItsStart() {
        assertThat(out("""
                        python3 -c "
                        import os, resource
                        fd = os.open('/proc/self/limits', os.O_RDONLY)
                        for limit in 81920, 40960:
                            resource.setrlimit(resource.RLIMIT_MEMLOCK, (limit, limit))
                            os.lseek(fd, 0, os.SEEK_SET)
                            print(b' %d ' % limit in os.read(fd, 4096))
                        resource.setrlimit(resource.RLIMIT_MEMLOCK, (20480, 20480))
                        print(b' 20480 ' in os.pread(fd, 4096, 0))"
                        """)).isEqualTo("True\n".repeat(3));
    }

    @Test
    void aFailingFileFailsInTheProgramThatInheritsIt() {
        shell.apply("sysfs node1 " + ADAPTER + "/hw_rev fails EIO");
        assertThat(shell.run("LC_ALL=C cat < " + ADAPTER + "/hw_rev").err()).contains("Input/output error");
    }

    @Test
    void aFileLargerThanTheMailboxArrivesWhole() {
        shell.bridge()
                .cluster()
                .lock()
                .run(() -> shell.bridge()
                        .cluster()
                        .node("node1")
                        .override("/sys/large", new FileSpec.Content("0123456789\n".repeat(100_000))));
        assertThat(out("uniq -c /sys/large").strip()).isEqualTo("100000 0123456789");
    }

    @Test
    void procIsTheHostsButForTheNodesFiles() {
        shell.apply("sysfs node1 /proc/driver/made-up/version = 7");
        shell.apply("sysfs node1 /proc/version missing");
        assertThat(
                        out(
                                "grep -c ^processor /proc/cpuinfo; cat /proc/self/comm /proc/driver/made-up/*; test ! -e /proc/version"))
                .isEqualTo("16\ncat\n7\n");
        assertThat(out("cat /proc/sys/kernel/random/boot_id"))
                .isNotEqualTo(out("FAUXBRIC_NODE=node2 cat /proc/sys/kernel/random/boot_id"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"echo x > node_desc", "mkdir new", "rm -f node_desc", "touch new", "ln -s a b", "mv fw_ver x"})
    void nothingCanBeChanged(String change) {
        String before = out("ls $A; cat $A/node_desc");
        assertThat(shell.run("cd " + ADAPTER + " && LC_ALL=C " + change).err()).contains("Permission denied");
        assertThat(out("ls $A; cat $A/node_desc")).isEqualTo(before);
    }

    @Test
    void aUsersOwnPreloadStillSeesItsCalls() {
        Path library = Programs.FOLDER.resolve(Programs.buildAs("own_preload.so", "own_preload", "-shared", "-fPIC"));
        assertThat(out("LD_PRELOAD=" + library + ":$LD_PRELOAD cat $A/node_type"))
                .isEqualTo("opening " + ADAPTER + "/node_type\n1: CA\n");
    }
}
