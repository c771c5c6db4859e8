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
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cables, and the routes over them: by the switches' tables on InfiniBand, and the shortest on Ethernet. */
public final class Fabric {
    final Traffic traffic = new Traffic();

    private final Cluster cluster;
    private final ClusterSpec spec;
    private final SubnetManager manager;
    private final List<Consumer<Port>> linkListeners = new ArrayList<>(0);
    private @Nullable Map<PortName, Cable> cables;
    private @Nullable Map<Long, PortName> portsByGuid;
    private long epoch;

    Fabric(Cluster cluster, ClusterSpec spec) {
        this.cluster = cluster;
        this.spec = spec;
        this.manager = new SubnetManager(cluster, spec.subnetManager());
    }

    public SubnetManager manager() {
        return manager;
    }

    /** Hears of each port whose link has come up or gone down. */
    public void onLinkChange(Consumer<Port> listener) {
        linkListeners.add(listener);
    }

    /** The route of InfiniBand packets to a LID. Keep it while it {@linkplain Route#isCurrent is current}. */
    public Route route(AdapterPort source, int lid) {
        return route(source, Header.data(lid, 0, source.pkey(0)));
    }

    public Route route(EndPort source, Header header) {
        return new Forwarding(this, header).unicast(source);
    }

    /** The route of Ethernet packets to an address. */
    public Route route(AdapterPort source, InetAddress address) {
        return cluster.addresses()
                .owner(address)
                .flatMap(NetInterface::port)
                .map(owner -> route(source, owner))
                .orElseGet(() -> nowhere(source));
    }

    /** The route to a port; on InfiniBand, in the first partition that lets the two talk. */
    public Route route(AdapterPort source, AdapterPort target) {
        if (source.state() != PortState.ACTIVE) {
            return nowhere(source);
        }
        if (source.linkLayer() == LinkLayer.INFINIBAND) {
            // In another subnet, the LID is somebody else's.
            int pkey = source.pkeys().stream()
                    .filter(own -> PKeys.slotFor(target, own) >= 0)
                    .findFirst()
                    .orElse(source.pkey(0));
            Route route = route(source, Header.data(target.lid(), 0, pkey));
            return route.end() == null || route.end() == target ? route : nowhere(source);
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

    /** Sends one InfiniBand multicast packet, and returns the ports that it reaches, its own among them. */
    public Set<AdapterPort> multicast(AdapterPort source, Header header, long bytes) {
        return source.state() == PortState.ACTIVE ? new Forwarding(this, header).multicast(source, bytes) : Set.of();
    }

    /** Sends one Ethernet multicast packet, which crosses each link once, and returns the members that it reaches. */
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
            exit.countCrossing(Objects.requireNonNull(exit.peer()), true, bytes);
        }
        return reached;
    }

    /** The ports with addresses that links join to this one, nearest first and itself among them. */
    public List<EndPort> subnetOf(EndPort start) {
        Set<EndPort> found = new LinkedHashSet<>(List.of(start));
        Deque<Port> exits = new ArrayDeque<>(
                start instanceof ManagementPort ? start.device().ports() : List.of(start));
        while (!exits.isEmpty()) {
            Port exit = exits.remove();
            Port entry = exit.hasLink() ? exit.peer() : null;
            if (entry instanceof AdapterPort port) {
                found.add(port);
            } else if (entry instanceof SwitchPort port
                    && found.add(port.device().managementPort())) {
                exits.addAll(port.device().ports());
            }
        }
        return List.copyOf(found);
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

    void linksChanged(List<Port> ports) {
        ports.forEach(port -> port.settle(manager.isInCharge()));
        if (ports.stream().anyMatch(port -> port instanceof SwitchPort && port.peer() instanceof SwitchPort)) {
            manager.reroute();
        } else {
            manager.sweep();
        }
        for (Port port : ports) {
            port.report(port.state() == PortState.ACTIVE ? Adapter.Change.PORT_ACTIVE : Adapter.Change.PORT_ERROR);
            linkListeners.forEach(listener -> listener.accept(port));
        }
    }

    @Nullable
    Cable cableAt(PortName port) {
        if (cables == null) {
            cables = HashMap.newHashMap(2 * spec.cables().size());
            for (Cable cable : spec.cables()) {
                cables.put(cable.one(), cable);
                cables.put(cable.other(), cable);
            }
        }
        return cables.get(port);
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
