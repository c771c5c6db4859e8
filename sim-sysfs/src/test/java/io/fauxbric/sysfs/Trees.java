package io.fauxbric.sysfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.NodeBuilder;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Looks into trees, for tests. */
final class Trees {
    private Trees() {}

    static Node nodeOf(Consumer<NodeBuilder> describe) {
        ClusterBuilder cluster = new ClusterBuilder();
        describe.accept(cluster.node("node1"));
        return new Cluster(cluster.build()).defaultNode();
    }

    static Node nodeWith(String model) {
        return nodeOf(node -> node.adapter(Catalogue.adapter(model)));
    }

    static Node captured(Map<String, FileSpec> tree) {
        ClusterBuilder cluster = new ClusterBuilder();
        CapturedNode.addTo(cluster, tree);
        return new Cluster(cluster.build()).defaultNode();
    }

    static Set<String> list(Entry.Directory root, String path) {
        return ((Entry.Directory) TreePaths.resolve(root, path).entry())
                .children()
                .get()
                .keySet();
    }

    static void assertFails(Errno errno, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        ErrnoException.class, e -> assertThat(e.errno()).isEqualTo(errno));
    }
}
