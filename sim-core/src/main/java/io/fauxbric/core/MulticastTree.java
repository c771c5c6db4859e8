package io.fauxbric.core;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The switch ports that carry one group: in each subnet, the shortest paths from its members to the first one's switch. */
final class MulticastTree {
    private final Routing routing;
    private final List<Routing.Vertex> roots = new ArrayList<>();
    private final Map<Routing.Vertex, BitSet> downward = new HashMap<>();

    MulticastTree(Routing routing, Collection<AdapterPort> members) {
        this.routing = routing;
        members.stream().map(routing::placeOf).filter(Objects::nonNull).forEach(this::add);
    }

    private void add(Routing.Place member) {
        if (roots.stream().noneMatch(root -> routing.connects(member.leaf(), root))) {
            roots.add(member.leaf());
        }
        downward.computeIfAbsent(member.leaf(), key -> new BitSet()).set(member.port());
        for (Routing.Edge up = upward(member.leaf()); up != null; up = upward(up.to())) {
            downward.computeIfAbsent(up.to(), key -> new BitSet()).set(up.farPort());
        }
    }

    boolean isFor(Routing current) {
        return routing == current;
    }

    /** Every switch forwards toward the root, so that a port can send without being a member. */
    BitSet exits(String switchName) {
        BitSet exits = new BitSet();
        Routing.Vertex vertex = routing.vertex(switchName);
        if (vertex != null) {
            exits.or(downward.getOrDefault(vertex, exits));
            Optional.ofNullable(upward(vertex)).ifPresent(up -> exits.set(up.port()));
        }
        return exits;
    }

    private Routing.@Nullable Edge upward(Routing.Vertex from) {
        return roots.stream()
                .map(root -> routing.toward(from, root, 0))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
