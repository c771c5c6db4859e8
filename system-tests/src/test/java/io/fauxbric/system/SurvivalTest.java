package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Killed clients and servers, faults and damaged input. Most are short rounds of {@code scripts/soak}. */
class SurvivalTest {
    private static final int CLIENTS = 1000;
    /** A client that is not forgotten keeps kilobytes. */
    private static final long MOST_BYTES_PER_CLIENT = 200;

    @TempDir
    Path home = Path.of("");

    @Test
    void killedClientsLeaveNothingInTheServer() throws InterruptedException, IOException {
        String killed = Programs.build("killed", "-libverbs", "-pthread");
        try (Shell shell = Shell.pair()) {
            long idle = held();
            // The first clients make the node, and load classes.
            kill(shell, killed + " 100 1", idle);
            long bytes = liveBytes();
            kill(shell, killed + " " + CLIENTS + " 2", idle);
            long most = bytes + CLIENTS * MOST_BYTES_PER_CLIENT;
            // Another thread frees native memory, after a collection.
            for (int tries = 0; liveBytes() > most && tries < 20; tries++) {
                Thread.sleep(100);
            }
            assertThat(liveBytes()).as("memory in use, from %d", bytes).isLessThanOrEqualTo(most);
        }
    }

    private static void kill(Shell shell, String command, long idle) throws InterruptedException, IOException {
        assertThat(shell.run(command).quietOut()).isEqualTo("0 ended by themselves\n");
        // The server hears of a death a moment after the parent does.
        for (int tries = 0; held() > idle && tries < 600; tries++) {
            Thread.sleep(50);
        }
        assertThat(held()).isLessThanOrEqualTo(idle);
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }

    /** This JVM's threads, mappings and descriptors that stand for a client. */
    private static long held() throws IOException {
        long threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("fauxbric-\\d+-cpu\\d+"))
                .count();
        long mappings = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("memfd:fauxbric"))
                .count();
        String descriptors = Shell.run(
                        new ProcessBuilder(
                                "sh",
                                "-c",
                                "cd /proc/$PPID/fd; find . -lname '*memfd:fauxbric*' -o -lname '*pidfd*'; find -L . -maxdepth 1 -perm 1601"))
                .out();
        return threads + mappings + descriptors.lines().count();
    }

    @Test
    void whenTheServerIsKilledItsClientsFailAndTheNextRunCleansUp() throws IOException {
        assertThat(soak("server 1 1000000")).contains("every client got an error", "nothing is left on disk");
    }

    @Test
    void aFolderThatAServerHadOnlyJustMadeIsRemovedToo() throws IOException {
        assertThat(new Terminal(home).type("mkdir $TMPDIR/fauxbric-run-1 && fauxbric run -- true"))
                .isEqualTo(new Terminal.Result(0, "", ""));
    }

    @Test
    void whatIsAcknowledgedUnderRandomFaultsHasArrived() throws IOException {
        assertThat(soak("load 4 1 200").lines())
                .filteredOn(line -> line.contains("intact and in order"))
                .hasSize(2);
    }

    @Test
    void damagedCommandsDoTheServerNoHarm() throws IOException {
        assumeTrue(
                Shell.run(new ProcessBuilder("unshare", "-Urnpf", "--mount-proc", "true"))
                                .status()
                        == 0,
                "the fuzzer needs user namespaces, to keep it from the host's processes and network");
        assertThat(soak("commands 1 1").lines())
                .filteredOn(line -> line.contains("damaged calls"))
                .hasSize(4);
    }

    @Test
    void damagedInputIsTakenOrRefusedByName() throws IOException {
        String outcomes = soak("inputs 300 1");
        for (String kind : List.of("files", "archives", "attributes", "events", "names", "windows")) {
            assertThat(outcomes).contains(kind + " refused");
        }
        assertThat(outcomes).contains("files taken", "trees taken", "events taken");
    }

    private String soak(String arguments) throws IOException {
        Terminal.Result result =
                new Terminal(home).type("'" + Programs.CHECKOUT.resolve("scripts/soak") + "' " + arguments);
        assertThat(result.status()).as("status of %s", result).isZero();
        return result.out();
    }
}
