package io.fauxbric.core;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.core.spec.SwitchSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The built-in subnet manager's routes over the links that were up at one moment: shortest paths, spread over the equal
 * ones by destination. The paths to a switch are found when first needed.
 */
final class Routing {
    private static final short UNREACHED = Short.MAX_VALUE;

    /** A switch and its links. */
    static final class Vertex {
        private final int index;
        private final List<Edge> edges = new ArrayList<>();
        private boolean hasAdapters;
        private short @Nullable [] distances;

        private Vertex(int index) {
            this.index = index;
        }
    }

    /** A link to another switch. */
    record Edge(int port, Vertex to, int farPort) {}

    /** Where a port with LIDs hangs on a switch. LIDs are unique only within a subnet, so others may follow. */
    record Place(
            Vertex leaf, int port, int baseLid, @Nullable Place next) {}

    private final Map<String, Vertex> vertices = new HashMap<>();
    private final Map<PortName, Place> adapterPorts = new HashMap<>();
    private final Map<Integer, Place> byLid = new HashMap<>();
    private int topLid;

    Routing(Cluster cluster) {
        for (SwitchSpec spec : cluster.spec().switches()) {
            if (spec.linkLayer() == LinkLayer.INFINIBAND) {
                Vertex vertex = new Vertex(vertices.size());
                vertices.put(spec.name(), vertex);
                Switch made = cluster.madeSwitch(spec.name());
                addLids(
                        vertex,
                        0,
                        made == null ? spec.lid() : made.managementPort().lid(),
                        0);
            }
        }
        for (Cable cable : cluster.spec().cables()) {
            addEnd(cluster, cable.one(), cable.other());
            addEnd(cluster, cable.other(), cable.one());
        }
        cluster.spec().nodes().forEach(node -> addNode(node, cluster.madeNode(node.name())));
    }

    private void addEnd(Cluster cluster, PortName near, PortName far) {
        Vertex vertex = vertices.get(near.device());
        Switch made = cluster.madeSwitch(near.device());
        if (vertex == null || (made != null && made.port(near.number()).isKnownDown())) {
            return;
        }
        Vertex neighbour = vertices.get(far.device());
        if (neighbour != null) {
            vertex.edges.add(new Edge(near.number(), neighbour, far.number()));
        } else {
            vertex.hasAdapters = true;
            adapterPorts.put(far, new Place(vertex, near.number(), 0, null));
        }
    }

    private void addNode(NodeSpec node, @Nullable Node made) {
        for (AdapterSpec adapter : node.adapters()) {
            for (int number = 1; number <= adapter.ports().size(); number++) {
                Place place = adapterPorts.get(new PortName(node.name() + "/" + adapter.name(), number));
                PortSpec spec = adapter.ports().get(number - 1);
                if (place != null && made != null) {
                    AdapterPort port = made.adapter(adapter.name()).port(number);
                    addLids(place.leaf, place.port, port.hasLink() ? port.lid() : 0, port.lmc());
                } else if (place != null && spec.state() != PortState.DOWN && !spec.disabled()) {
                    addLids(place.leaf, place.port, spec.lid(), spec.lmc());
                }
            }
        }
    }

    private void addLids(Vertex leaf, int port, int base, int lmc) {
        for (int lid = base; base != 0 && base <= PortBuilder.LAST_UNICAST_LID && lid < base + (1 << lmc); lid++) {
            byLid.put(lid, new Place(leaf, port, base, byLid.get(lid)));
            topLid = Math.max(topLid, lid);
        }
    }

    int topLid() {
        return topLid;
    }

    @Nullable
    Vertex vertex(String switchName) {
        return vertices.get(switchName);
    }

    @Nullable
    Place placeOf(AdapterPort port) {
        return adapterPorts.get(port.name());
    }

    int exit(String switchName, int lid) {
        Vertex from = vertices.get(switchName);
        for (Place place = byLid.get(lid); from != null && place != null; place = place.next) {
            if (place.leaf == from) {
                return place.port;
            }
            // Neighbours on a leaf take different uplinks; higher up, where those have been sorted, leaves do.
            int choice = place.leaf.index + lid - place.baseLid + (from.hasAdapters ? place.port : 0);
            Edge edge = toward(from, place.leaf, choice);
            if (edge != null) {
                return edge.port;
            }
        }
        return ForwardingTables.NO_ROUTE;
    }

    /** One of the links that lead closer to a switch; null at that switch, and in another subnet. */
    @Nullable
    Edge toward(Vertex from, Vertex target, int choice) {
        short[] distances = distancesTo(target);
        int closer = distances[from.index] - 1;
        int count = 0;
        for (Edge edge : from.edges) {
            count += distances[edge.to.index] == closer ? 1 : 0;
        }
        int skip = count == 0 ? 0 : choice % count;
        for (Edge edge : from.edges) {
            if (distances[edge.to.index] == closer && skip-- == 0) {
                return edge;
            }
        }
        return null;
    }

    boolean connects(Vertex from, Vertex target) {
        return distancesTo(target)[from.index] != UNREACHED;
    }

    private short[] distancesTo(Vertex target) {
        if (target.distances == null) {
            short[] distances = new short[vertices.size()];
            Arrays.fill(distances, UNREACHED);
            distances[target.index] = 0;
            Deque<Vertex> frontier = new ArrayDeque<>(List.of(target));
            while (!frontier.isEmpty()) {
                Vertex vertex = frontier.remove();
                for (Edge edge : vertex.edges) {
                    if (distances[edge.to.index] == UNREACHED) {
                        distances[edge.to.index] = (short) (distances[vertex.index] + 1);
                        frontier.add(edge.to);
                    }
                }
            }
            target.distances = distances;
        }
        return target.distances;
    }
}
