package io.fauxbric.core.spec;

import io.fauxbric.core.catalogue.AdapterModel;
import java.util.List;

/**
 * Everything about a cluster before it starts. {@link ClusterBuilder} makes consistent ones.
 *
 * @param subnetManager whether the built-in subnet manager runs from the start
 */
public record ClusterSpec(List<NodeSpec> nodes, List<SwitchSpec> switches, List<Cable> cables, boolean subnetManager) {
    public ClusterSpec {
        nodes = List.copyOf(nodes);
        switches = List.copyOf(switches);
        cables = List.copyOf(cables);
    }

    /** The same cluster, with its InfiniBand ports waiting in INIT for somebody's subnet manager. */
    public ClusterSpec withoutSubnetManager() {
        return new ClusterSpec(nodes, switches, cables, false);
    }

    /** Two nodes on one switch, each with one adapter of this model. */
    public static ClusterSpec pair(AdapterModel model) {
        ClusterBuilder cluster = new ClusterBuilder();
        cluster.node("node1").adapter(model);
        cluster.node("node2").adapter(model);
        return cluster.build();
    }
}
