package io.fauxbric.core;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.PortSpec;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cables, and the routes over them. Packets take a shortest path over the links that are up. */
public final class Fabric {
    private final Cluster cluster;
    private final ClusterSpec spec;
    private @Nullable Map<PortName, PortName> peers;
    private @Nullable Map<Integer, List<PortName>> portsByLid;
    private @Nullable Map<Long, PortName> portsByGuid;
    private long epoch;

    Fabric(Cluster cluster, ClusterSpec spec) {
        this.cluster = cluster;
        this.spec = spec;
    }

    /** The route of InfiniBand packets to a LID. Keep it while it {@linkplain Route#isCurrent is current}. */
    public Route route(AdapterPort source, int lid) {
        // LIDs are unique only within a subnet, so the owner is the one that can be reached.
        for (PortName owner : portsByLid().getOrDefault(lid, List.of())) {
            Route route = route(source, (AdapterPort) cluster.port(owner));
            if (route.destination() != null) {
                return route;
            }
        }
        return nowhere(source);
    }

    /** The route of Ethernet packets to an address. */
    public Route route(AdapterPort source, InetAddress address) {
        return cluster.addresses()
                .owner(address)
                .flatMap(NetInterface::port)
                .map(owner -> route(source, owner))
                .orElseGet(() -> nowhere(source));
    }

    public Route route(AdapterPort source, AdapterPort target) {
        if (source.state() != PortState.ACTIVE) {
            return nowhere(source);
        }
        if (source == target) {
            return Route.to(this, List.of(), target);
        }
        Map<Port, Port> previousExit = new HashMap<>();
        Set<Device> seen = new HashSet<>();
        Deque<Port> exits = new ArrayDeque<>(List.of(source));
        while (!exits.isEmpty()) {
            Port exit = exits.remove();
            Port entry = Objects.requireNonNull(exit.peer());
            if (entry == target) {
                List<Port> path = Stream.iterate(exit, Objects::nonNull, previousExit::get)
                        .toList();
                return Route.to(this, path.reversed(), target);
            }
            if (entry.device() instanceof Switch next && seen.add(next)) {
                next.ports().stream().filter(Port::hasLink).forEach(onward -> {
                    previousExit.put(onward, exit);
                    exits.add(onward);
                });
            }
        }
        return nowhere(source);
    }

    /** Sends one multicast packet, which crosses each link once, and returns the members that it reaches. */
    public List<AdapterPort> multicast(AdapterPort source, Collection<AdapterPort> members, long bytes) {
        if (source.state() != PortState.ACTIVE) {
            return List.of();
        }
        Set<Port> exits = new LinkedHashSet<>(List.of(source));
        List<AdapterPort> reached = new ArrayList<>();
        for (AdapterPort member : members) {
            Route route = route(source, member);
            if (route.destination() != null) {
                exits.addAll(route.exits());
                reached.add(member);
            }
        }
        for (Port exit : exits) {
            Port entry = Objects.requireNonNull(exit.peer());
            exit.count(true, true, 1, bytes);
            entry.count(false, true, 1, bytes);
            exit.runDueWatches();
            entry.runDueWatches();
        }
        return reached;
    }

    /** The InfiniBand port with this GUID. */
    public Optional<AdapterPort> portWithGuid(long guid) {
        if (portsByGuid == null) {
            Map<Long, PortName> all = new HashMap<>();
            forEachInfinibandPort((name, port) -> all.put(port.guid(), name));
            portsByGuid = all;
        }
        return Optional.ofNullable(portsByGuid.get(guid)).map(name -> (AdapterPort) cluster.port(name));
    }

    private Route nowhere(AdapterPort source) {
        if (source.state() != PortState.ACTIVE) {
            return Route.lost(this, List.of(), source, Counter.PORT_XMIT_DISCARDS);
        }
        return Route.lost(
                this, List.of(source), Objects.requireNonNull(source.peer()), Counter.PORT_RCV_SWITCH_RELAY_ERRORS);
    }

    long epoch() {
        return epoch;
    }

    void invalidateRoutes() {
        epoch++;
    }

    @Nullable
    Port peerOf(PortName port) {
        if (peers == null) {
            peers = new HashMap<>();
            for (Cable cable : spec.cables()) {
                peers.put(cable.one(), cable.other());
                peers.put(cable.other(), cable.one());
            }
        }
        PortName peer = peers.get(port);
        return peer == null ? null : cluster.port(peer);
    }

    private Map<Integer, List<PortName>> portsByLid() {
        if (portsByLid == null) {
            Map<Integer, List<PortName>> all = new HashMap<>();
            forEachInfinibandPort((name, port) -> IntStream.range(port.lid(), port.lid() + (1 << port.lmc()))
                    .forEach(lid ->
                            all.computeIfAbsent(lid, key -> new ArrayList<>(1)).add(name)));
            portsByLid = all;
        }
        return portsByLid;
    }

    private void forEachInfinibandPort(BiConsumer<PortName, PortSpec> action) {
        for (NodeSpec node : spec.nodes()) {
            for (AdapterSpec adapter : node.adapters()) {
                for (int i = 0; i < adapter.ports().size(); i++) {
                    if (adapter.ports().get(i).linkLayer() == LinkLayer.INFINIBAND) {
                        action.accept(
                                new PortName(node.name() + "/" + adapter.name(), i + 1),
                                adapter.ports().get(i));
                    }
                }
            }
        }
    }
}
