package io.fauxbric.sysfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeMirrorTest {
    @TempDir
    Path folder;

    @Test
    void anUpdateReplacesFilesAndEndsLikeAFreshTree() throws IOException {
        Cluster cluster = new Cluster(ClusterSpec.pair(Catalogue.adapter("connectx-6")));
        Node node = cluster.node("node1");
        Path kept = folder.resolve("kept");
        TreeMirror mirror = TreeMirror.write(NodeTree.of(node), kept);
        Path state = kept.resolve("sys/class/infiniband/mlx5_0/ports/1/state");
        try (InputStream openedBefore = Files.newInputStream(state)) {
            Event.parse("link down node1/mlx5_0/1").action().apply(cluster);
            mirror.update(NodeTree.of(node));
            assertThat(openedBefore).hasContent("4: ACTIVE\n");
            assertThat(state).hasContent("1: DOWN\n");
        }
        for (String event : List.of(
                "sysfs node1 /sys/new/file = 1", "sysfs node1 /sys/module = flat", "device remove node1/mlx5_0")) {
            Event.parse(event).action().apply(cluster);
        }
        mirror.update(NodeTree.of(node));
        TreeWriter.write(NodeTree.of(node), folder.resolve("fresh"));
        assertThat(TreeCapture.read(kept)).isEqualTo(TreeCapture.read(folder.resolve("fresh")));
    }
}
