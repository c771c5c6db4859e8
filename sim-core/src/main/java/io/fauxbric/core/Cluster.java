package io.fauxbric.core;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.fault.Faults;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchSpec;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.Trace;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A running cluster. Nodes and switches are made on first use, so a large one starts at once. Every method here and on
 * its parts needs {@link #lock()} held when threads share the cluster.
 */
public final class Cluster {
    private final ClusterSpec spec;
    private final Clock clock;
    private final long seed;
    private final ClusterLock lock = new ClusterLock();
    private final Map<String, NodeSpec> nodeSpecs = new LinkedHashMap<>();
    private final Map<String, SwitchSpec> switchSpecs = new LinkedHashMap<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Switch> switches = new LinkedHashMap<>();
    private final Trace trace = new Trace();
    private final Faults faults;
    private final Fabric fabric;
    private final AddressBook addresses;

    /** A cluster on virtual time. */
    public Cluster(ClusterSpec spec) {
        this(spec, Clock.virtual(), 0);
    }

    public Cluster(ClusterSpec spec, Clock clock, long seed) {
        this.spec = spec;
        this.clock = clock;
        this.seed = seed;
        this.faults = new Faults(trace, seed);
        spec.nodes().forEach(node -> nodeSpecs.put(node.name(), node));
        spec.switches().forEach(each -> switchSpecs.put(each.name(), each));
        this.fabric = new Fabric(this, spec);
        this.addresses = new AddressBook(this, spec);
    }

    public ClusterSpec spec() {
        return spec;
    }

    public Clock clock() {
        return clock;
    }

    /** The seed of every choice that the model is free to make. */
    public long seed() {
        return seed;
    }

    public ClusterLock lock() {
        return lock;
    }

    public Trace trace() {
        return trace;
    }

    public Faults faults() {
        return faults;
    }

    public Fabric fabric() {
        return fabric;
    }

    public AddressBook addresses() {
        return addresses;
    }

    Optional<Node> findNode(String name) {
        return Optional.ofNullable(nodeSpecs.get(name))
                .map(found -> nodes.computeIfAbsent(name, key -> new Node(this, found)));
    }

    public Node node(String name) {
        return findNode(name).orElseThrow(() -> Names.unknown("node", name, nodeSpecs.keySet()));
    }

    /** The first node that has an adapter, or else the first node. */
    public Node defaultNode() {
        return node(spec.nodes().stream()
                .filter(node -> !node.adapters().isEmpty())
                .findFirst()
                .orElse(spec.nodes().getFirst())
                .name());
    }

    public Switch switchNamed(String name) {
        SwitchSpec found = switchSpecs.get(name);
        if (found == null) {
            throw Names.unknown("switch", name, switchSpecs.keySet());
        }
        return switches.computeIfAbsent(name, key -> new Switch(this, found));
    }

    /** The nodes that have been used. The rest are still as their description has them. */
    Collection<Node> madeNodes() {
        return nodes.values();
    }

    Collection<Switch> madeSwitches() {
        return switches.values();
    }

    @Nullable
    Node madeNode(String name) {
        return nodes.get(name);
    }

    @Nullable
    Switch madeSwitch(String name) {
        return switches.get(name);
    }

    /** The adapter named {@code node1/mlx5_0}. */
    public Adapter adapter(String name) {
        String[] parts = name.split("/", -1);
        if (parts.length != 2) {
            throw new InputException("'" + name + "' is not an adapter, such as node1/mlx5_0");
        }
        return node(parts[0]).adapter(parts[1]);
    }

    public Port port(PortName name) {
        Device device = name.device().contains("/") ? adapter(name.device()) : switchNamed(name.device());
        return device.port(name.number());
    }

    /** The port named {@code node1/mlx5_0/1} or {@code switch1/7}. */
    public Port port(String name) {
        return port(PortName.parse(name));
    }
}
