package io.fauxbric.system;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Shell lines for Debian's node_exporter, which is Go and so bypasses the shim. */
final class NodeExporter {
    static final Path PROGRAM = Path.of("/usr/bin/prometheus-node-exporter");

    private NodeExporter() {}

    /** Starts it on the folder {@code tree} until the script ends, and defines {@code scrape}. Skips the test where it is absent. */
    static String start() throws IOException {
        return startOn("tree/sys");
    }

    static String startOn(String sysfs) throws IOException {
        Assumptions.assumeTrue(
                Files.isExecutable(PROGRAM),
                "prometheus-node-exporter is absent; scripts/setup leaves it out, as its package starts a daemon");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return """
                    port=%d
                    %s --web.listen-address=127.0.0.1:$port --path.sysfs=%s --collector.disable-defaults \
                        --collector.infiniband 2>exporter.log & exporter=$!
                    trap 'kill $exporter' EXIT
                    scrape() { (exec 3<>/dev/tcp/127.0.0.1/$port; printf 'GET /metrics HTTP/1.0\\r\\n\\r\\n' >&3; grep ^node_ <&3); }
                    until grep -qs 'Listening on' exporter.log; do kill -0 $exporter || exit; sleep 0.02; done
                    """.formatted(free.getLocalPort(), PROGRAM, sysfs);
        }
    }
}
