package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.cli.report.TraceFile;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trace's format, which scripts depend on. */
class TraceFileTest {
    @TempDir
    Path home;

    @Test
    void versionOneStaysAsItIs() throws IOException {
        Cluster cluster = new Cluster(Scenarios.load("pair").cluster());
        Path file = home.resolve("trace.jsonl");
        String device = "node1/mlx5_0";
        try (var _ = new TraceFile(file, cluster)) {
            List.of(
                            new TraceEntry.Call(1, device, Verb.POST_SEND, 256, -1, 64, "SEND"),
                            new TraceEntry.Refusal(2, device, Verb.REG_MR, Errno.ENOMEM, "a \"reason\"\non two lines"),
                            new TraceEntry.Packets(3, device + "/1", "node2/mlx5_0/1", 1, 90),
                            new TraceEntry.Packets(4, device + "/1", null, 1, 90),
                            new TraceEntry.Completed(5, device, 256, 7, "SEND", "RETRY_EXCEEDED", 64),
                            new TraceEntry.Reported(6, device, "PORT_ERR", 1),
                            new TraceEntry.Fired(7, "link down node1/mlx5_0/1"),
                            new TraceEntry.Misuse(
                                    8, device, "a.out[9]", "context", "leak", "1 PD not destroyed at exit"))
                    .forEach(cluster.trace()::add);
            // It can be read while the run goes on.
            cluster.clock().advance(Duration.ofSeconds(1));
            assertThat(file)
                    .hasSameTextualContentAs(
                            Programs.CHECKOUT.resolve("system-tests/src/test/resources/trace-version-1.jsonl"));
        }
    }

    @Test
    void jqReadsARunsTrace() throws IOException {
        assertThat(new Terminal(home).type("""
                fauxbric run --trace t --event 'link down node2/mlx5_0/1' -- ibv_devinfo >/dev/null &&
                jq -r '.version // .event // .verb' t | grep -v query
                """))
                .isEqualTo(new Terminal.Result(0, "1\nlink down node2/mlx5_0/1\nopen_device\nclose_device\n", ""));
    }

    @Test
    void aFileThatCannotBeWrittenIsRefusedBeforeTheCommandRuns() throws IOException {
        Terminal.Result result = new Terminal(home).type("fauxbric run --trace no/such/folder -- echo ran");
        assertThat(result.status()).isEqualTo(125);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .startsWith("fauxbric: cannot write no/such/folder")
                .hasLineCount(1);
    }
}
