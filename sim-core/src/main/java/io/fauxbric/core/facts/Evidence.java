package io.fauxbric.core.facts;

import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PortName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Which values of a cluster were recorded. All others are assumed. */
public final class Evidence {
    private final Map<String, Supplier<Set<String>>> keys = new HashMap<>();
    private final Set<PortName> cabled = new HashSet<>();
    private final List<NodeBuilder> nodes = new ArrayList<>();

    /** The scenario keys whose values were recorded for {@code node1}, {@code node1/mlx5_0}, a port of it, or a switch. */
    public Set<String> recordedKeys(String path) {
        return keys.getOrDefault(path, Set::of).get();
    }

    public boolean isRecorded(Cable cable) {
        return cabled.contains(cable.one());
    }

    /** The nodes that the recordings made. */
    public List<NodeBuilder> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    void add(NodeBuilder node) {
        nodes.add(node);
    }

    void add(Cable cable) {
        cabled.add(cable.one());
    }

    /** For the keys in {@code derived}, that says whether the value came from the facts. */
    void add(String path, Facts facts, Map<String, Boolean> derived) {
        keys.put(path, () -> {
            Set<String> all = facts.keys();
            all.removeAll(derived.keySet());
            derived.keySet().stream()
                    .filter(key -> derived.getOrDefault(key, false))
                    .forEach(all::add);
            return all;
        });
    }
}
