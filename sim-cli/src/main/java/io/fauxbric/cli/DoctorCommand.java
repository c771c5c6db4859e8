package io.fauxbric.cli;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.checks.Progress;
import io.fauxbric.cli.process.ChildMemory;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Try what Fauxbric needs of this host, and give the fix for each failure.")
final class DoctorCommand implements Callable<Integer> {
    private final List<Diagnosis.Check> checks = new ArrayList<>();

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() throws IOException {
        try (var _ = Progress.of("trying")) {
            tryHost();
        }
        Diagnosis diagnosis = new Diagnosis(checks);
        format.print(() -> diagnosis, diagnosis::lines);
        return diagnosis.passed() ? 0 : 1;
    }

    private void tryHost() throws IOException {
        report(
                "read a child's memory",
                ChildMemory.isReadable(),
                "",
                "allow process_vm_readv and process_vm_writev: in a container, add --cap-add SYS_PTRACE or allow them in its seccomp profile; on a host, set kernel.yama.ptrace_scope to 0 or 1");
        trySharedMemory();
        Optional<Workbench> started = startCluster();
        if (started.isPresent()) {
            try (Workbench bench = started.get()) {
                tryPrograms(bench);
            }
        }
    }

    private void trySharedMemory() {
        String failure = "";
        try (SharedMemory memory = new SharedMemory("fauxbric-doctor", Linux.PAGE_BYTES)) {
            SharedMemory.unmap(memory.map(0, Linux.PAGE_BYTES));
        } catch (ErrnoException e) {
            failure = String.valueOf(e.getMessage());
        }
        report(
                "share memory",
                failure.isEmpty(),
                failure,
                "allow memfd_create and shared mappings in the container's seccomp profile, and lift 'ulimit -f'");
    }

    /** The launcher knows which step failed, and gives the fix itself. */
    private void tryMount(Workbench bench) throws IOException {
        Workbench.Output output = bench.runMounted("LD_PRELOAD= grep -q ACTIVE " + Workbench.PORT + "/state");
        String[] failure = output.text().split("\nfix: ", 2);
        String fix = failure.length == 2
                ? failure[1].strip()
                : "point Go and static programs at a tree from 'fauxbric sysfs'";
        checks.add(new Diagnosis.Check(
                "mount /sys in a namespace, which only --mount needs",
                output.succeeded(),
                false,
                failure[0],
                output.succeeded() ? "" : fix));
    }

    private Optional<Workbench> startCluster() {
        String check = "start a cluster";
        try {
            Workbench bench = new Workbench();
            report(check, true, "", "");
            return Optional.of(bench);
        } catch (InputException | ErrnoException e) {
            report(
                    check,
                    false,
                    String.valueOf(e.getMessage()),
                    "use Linux on x86-64, set TMPDIR to a writable folder, and allow Unix sockets");
            return Optional.empty();
        }
    }

    /** Each check needs those before it, so the first failure is the one to fix. */
    private void tryPrograms(Workbench bench) throws IOException {
        boolean preloads = report(
                "preload the shim",
                bench.run("grep ACTIVE " + Workbench.PORT + "/state"),
                "set TMPDIR to a folder that is not mounted noexec; programs must use glibc");
        if (preloads) {
            tryMount(bench);
        }
        boolean ready = preloads
                && report(
                        "find libibverbs' tools",
                        bench.run("command -v ibv_devinfo && command -v ibv_rc_pingpong"),
                        "install ibverbs-utils (Debian, Ubuntu) or libibverbs-utils (Red Hat, SUSE)")
                && report(
                        "load the rxe provider",
                        bench.run("LD_DEBUG=files ibv_devinfo 2>&1 | grep 'calling init: .*librxe'"),
                        "install ibverbs-providers (Debian, Ubuntu), or build rdma-core with its rxe provider")
                && report(
                        "see an active port in ibv_devinfo",
                        bench.run("ibv_devinfo -d mlx5_0 | grep PORT_ACTIVE"),
                        "use libibverbs and providers from one rdma-core: check LD_LIBRARY_PATH and RDMAV_DRIVERS");
        if (ready) {
            report(
                    "move data between two processes",
                    bench.runAgainstNode2("ibv_rc_pingpong -c -n 100"),
                    "allow reading a child's memory, bring the loopback interface up, and free TCP port 18515");
        }
    }

    private boolean report(String check, Workbench.Output output, String fix) {
        return report(check, output.succeeded(), output.text(), fix);
    }

    private boolean report(String check, boolean passed, String evidence, String fix) {
        checks.add(new Diagnosis.Check(check, passed, true, passed ? "" : evidence, passed ? "" : fix));
        return passed;
    }
}
