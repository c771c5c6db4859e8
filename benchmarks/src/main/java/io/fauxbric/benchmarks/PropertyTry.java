package io.fauxbric.benchmarks;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One try of a topology property: the real {@code lstopo} on a fresh node, and on the same tree already on disk. */
@State(Scope.Thread)
public class PropertyTry {
    private static final Path TREE = Path.of("tree").toAbsolutePath();

    private static ClusterSpec generate() {
        ClusterBuilder cluster = new ClusterBuilder();
        cluster.node("node1")
                .machine(Machine.uniform(2, 2, 4, 2, 1L << 34))
                .adapter(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER))
                .numaNode(2);
        return cluster.build();
    }

    @Setup
    public void writeTree() throws IOException {
        if (!Files.exists(TREE)) {
            TreeWriter.write(NodeTree.of(new Cluster(generate()).defaultNode()), Files.createDirectory(TREE));
        }
    }

    @Benchmark
    public void simulated() throws IOException, InterruptedException {
        try (Bridge bridge = Bridge.start(generate(), 0)) {
            lstopo(environment -> bridge.configure(environment, "node1"));
        }
    }

    @Benchmark
    public void onDisk() throws IOException, InterruptedException {
        lstopo(environment -> environment.putAll(Map.of("HWLOC_FSROOT", TREE.toString(), "HWLOC_COMPONENTS", "-x86")));
    }

    private static void lstopo(Consumer<Map<String, String>> configure) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("lstopo-no-graphics");
        configure.accept(builder.environment());
        Process process = builder.start();
        if (!new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).contains("mlx5_0")
                || process.waitFor() != 0) {
            throw new IllegalStateException("lstopo did not show the adapter");
        }
    }
}
