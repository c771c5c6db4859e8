package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left when clients, or the server, are killed. */
class SurvivalTest {
    private static final int CLIENTS = Integer.getInteger("fauxbric.killedClients", 200);

    @Test
    void killedClientsLeaveNothingInTheServer() throws InterruptedException, IOException {
        String killed = Programs.build("killed", "-libverbs", "-pthread", "-Wno-unused-result");
        try (Shell shell = Shell.pair()) {
            long before = held();
            assertThat(shell.run(killed + " " + CLIENTS).quietOut()).isEqualTo("0 ended by themselves\n");
            // The server hears of a death a moment after the parent does.
            for (int tries = 0; held() > before && tries < 600; tries++) {
                Thread.sleep(50);
            }
            assertThat(held()).isLessThanOrEqualTo(before);
        }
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

    @ParameterizedTest
    @ValueSource(strings = {"poll", "events"})
    void whenTheServerIsKilledItsClientsFailAndTheNextRunCleansUp(String mode, @TempDir Path home) throws IOException {
        Path program = Programs.FOLDER.resolve(Programs.build("waiting", "-libverbs"));
        Terminal.Result result = new Terminal(home)
                .type("fauxbric run -- '" + program + "' " + mode
                        + " | { read -r server; kill -9 $server; cat; }; fauxbric run -- true");
        assertThat(result.out()).isEqualTo("failed\n");
    }
}
