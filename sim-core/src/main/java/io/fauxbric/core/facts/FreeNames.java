package io.fauxbric.core.facts;

import io.fauxbric.core.spec.ClusterBuilder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Names recorded nodes and switches, whose own names may be missing or may repeat. */
final class FreeNames {
    private final ClusterBuilder cluster;
    private final Set<String> promised = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    FreeNames(ClusterBuilder cluster) {
        this.cluster = cluster;
    }

    /** Keeps a name for an owner that comes later. */
    void promise(String name) {
        promised.add(name);
    }

    /** The name wanted; or else that with {@code -2} and up; or with none wanted, {@code kind} and a number. */
    String take(Optional<String> wanted, String kind) {
        if (wanted.isPresent() && !cluster.has(wanted.get())) {
            return wanted.get();
        }
        String stem = wanted.map(name -> name + "-").orElse(kind);
        while (true) {
            String name = stem + (lastNumbers.merge(stem, 1, Integer::sum) + (wanted.isPresent() ? 1 : 0));
            if (!cluster.has(name) && !promised.contains(name)) {
                return name;
            }
        }
    }
}
