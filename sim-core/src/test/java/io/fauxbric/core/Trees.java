package io.fauxbric.core;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;

/** Two-level fat trees for tests: {@code nodeN} has LID N, and leaves use their low ports downward. */
final class Trees {
    private Trees() {}

    static ClusterBuilder of(int leaves, int hostsPerLeaf, int spines) {
        ClusterBuilder tree = new ClusterBuilder();
        for (int spine = 1; spine <= spines; spine++) {
            tree.addSwitch("spine" + spine, LinkLayer.INFINIBAND, leaves);
        }
        for (int leaf = 1; leaf <= leaves; leaf++) {
            tree.addSwitch("leaf" + leaf, LinkLayer.INFINIBAND, hostsPerLeaf + spines);
            for (int port = 1; port <= hostsPerLeaf; port++) {
                String node = "node" + ((leaf - 1) * hostsPerLeaf + port);
                tree.node(node).adapter(Catalogue.adapter("connectx-6"));
                tree.cable(new PortName(node + "/mlx5_0", 1), new PortName("leaf" + leaf, port));
            }
            for (int spine = 1; spine <= spines; spine++) {
                tree.cable(new PortName("leaf" + leaf, hostsPerLeaf + spine), new PortName("spine" + spine, leaf));
            }
        }
        return tree;
    }

    static AdapterPort host(Cluster cluster, int number) {
        return cluster.node("node" + number).ports().getFirst();
    }

    static void apply(Cluster cluster, String event) {
        new EventSchedule(cluster).add(Event.parse(event));
    }
}
