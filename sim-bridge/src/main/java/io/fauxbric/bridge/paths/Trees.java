package io.fauxbric.bridge.paths;

import io.fauxbric.core.Node;
import io.fauxbric.sysfs.Entry;
import io.fauxbric.sysfs.NodeTree;
import java.util.HashMap;
import java.util.Map;

/** Each node's tree, built again when its layout has changed. Needs the cluster's lock. */
final class Trees {
    private record Tree(int layoutVersion, Entry.Directory root) {}

    private final Map<Node, Tree> trees = new HashMap<>();

    Entry.Directory of(Node node) {
        Tree tree = trees.get(node);
        if (tree == null || tree.layoutVersion != node.layoutVersion()) {
            tree = new Tree(node.layoutVersion(), NodeTree.of(node));
            trees.put(node, tree);
        }
        return tree.root;
    }
}
