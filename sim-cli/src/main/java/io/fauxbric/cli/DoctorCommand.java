package io.fauxbric.cli;

import io.fauxbric.cli.process.ChildMemory;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Try what Fauxbric needs of this host, and give the fix for each failure.")
final class DoctorCommand implements Callable<Integer> {
    private static final String UNTESTED = """

            Programs reach the simulated adapters through libibverbs' rxe provider, whatever the model. A program's
            mlx5dv, DC and XRC paths therefore go untested: it finds them unsupported, and may fall back in silence.
            Static and Go programs bypass LD_PRELOAD; give them a tree from 'fauxbric sysfs'.""";
    private static final int LINES_SHOWN = 6;

    private boolean healthy = true;

    @Override
    public Integer call() throws IOException {
        report(
                "read a child's memory",
                ChildMemory.isReadable(),
                "",
                "allow process_vm_readv and process_vm_writev: in a container, add --cap-add SYS_PTRACE or allow them in its seccomp profile; on a host, set kernel.yama.ptrace_scope to 0 or 1");
        Optional<Workbench> started = startCluster();
        if (started.isPresent()) {
            try (Workbench bench = started.get()) {
                tryPrograms(bench);
            }
        }
        System.out.println(UNTESTED);
        return healthy ? 0 : 1;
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
                    "use Linux on x86-64, set TMPDIR to a writable folder, and allow Unix sockets and memfd_create");
            return Optional.empty();
        }
    }

    /** Each check needs those before it, so the first failure is the one to fix. */
    private void tryPrograms(Workbench bench) throws IOException {
        boolean ready = report(
                        "preload the shim",
                        bench.run("grep ACTIVE " + Workbench.PORT + "/state"),
                        "set TMPDIR to a folder that is not mounted noexec; programs must use glibc")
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
        System.out.println((passed ? "ok      " : "FAILED  ") + check);
        if (!passed) {
            evidence.lines().limit(LINES_SHOWN).forEach(line -> System.out.println("        " + line));
            System.out.println("        fix: " + fix);
            healthy = false;
        }
        return passed;
    }
}
