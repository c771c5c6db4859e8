package io.fauxbric.cli;

import io.fauxbric.cli.report.Page;
import io.fauxbric.cli.report.TraceFile;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that keep a record of a run. */
final class OutputOptions implements AutoCloseable {
    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write every call, packet and completion as JSON lines.")
    @Nullable
    Path tracePath;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Draw the fabric and the run's faults on one page.")
    @Nullable
    Path reportPath;

    private @Nullable TraceFile trace;
    private @Nullable Page page;

    /** Starts to listen. A file that cannot be written is refused now, and not after a long run. */
    void start(Node node, String command) {
        Cluster cluster = node.cluster();
        cluster.lock().run(() -> {
            if (reportPath != null) {
                Page.checkWritable(reportPath);
                page = new Page(node, command);
            }
            if (tracePath != null) {
                trace = new TraceFile(tracePath, cluster);
            }
        });
    }

    void report(String outcome, List<String> missed) {
        if (page != null && reportPath != null) {
            page.write(reportPath, outcome, missed);
        }
    }

    @Override
    public void close() {
        if (trace != null) {
            trace.close();
        }
    }
}
