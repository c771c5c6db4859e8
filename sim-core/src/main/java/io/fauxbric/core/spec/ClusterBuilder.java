package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Describes a cluster in few words, and gives everything left out a usual value: names, GUIDs, LIDs, addresses, PCI
 * slots and cables. With no cable given, every port goes to one switch for its link layer.
 */
public final class ClusterBuilder {
    private final Map<String, NodeBuilder> nodes = new LinkedHashMap<>();
    private final Map<String, SwitchBuilder> switches = new LinkedHashMap<>();
    private final List<Cable> cables = new ArrayList<>();
    private final Map<SwitchBuilder, BitSet> cabledPorts = new HashMap<>();
    private final Map<Object, Object> claimed = new HashMap<>();
    private final Subnets subnets = new Subnets();
    private int defaultSwitchLid;

    /** Adds a node, with no adapter yet. */
    public NodeBuilder node(String name) {
        NodeBuilder node = new NodeBuilder(claim(name), new Claims(name, claimed));
        nodes.put(name, node);
        return node;
    }

    public SwitchBuilder addSwitch(String name) {
        SwitchBuilder added = new SwitchBuilder(claim(name));
        switches.put(name, added);
        return added;
    }

    /** Adds a switch that runs each link as fast as its other end. */
    public ClusterBuilder addSwitch(String name, LinkLayer linkLayer, int ports) {
        addSwitch(name).linkLayer(linkLayer).ports(ports);
        return this;
    }

    /** The LID of the InfiniBand switch that is added when no cable is given. */
    public ClusterBuilder defaultSwitchLid(int lid) {
        defaultSwitchLid = lid;
        return this;
    }

    /** Whether a node or a switch has this name. */
    public boolean has(String name) {
        return nodes.containsKey(name) || switches.containsKey(name);
    }

    public boolean hasNodes() {
        return !nodes.isEmpty();
    }

    /** A port of an adapter that has been added. */
    public PortBuilder port(PortName port) {
        int slash = port.device().indexOf('/');
        if (slash < 0) {
            throw new InputException("'" + port + "' is not an adapter's port, such as node1/mlx5_0/1");
        }
        String name = port.device().substring(0, slash);
        NodeBuilder node = nodes.get(name);
        if (node == null) {
            throw Names.unknown("node", name, nodes.keySet());
        }
        return node.adapterNamed(port.device().substring(slash + 1)).port(port.number());
    }

    /** The adapter ports that are waiting for a cable, in order. */
    public Map<LinkLayer, List<PortName>> freePorts() {
        Map<LinkLayer, List<PortName>> byLayer = new LinkedHashMap<>();
        for (NodeBuilder node : nodes.values()) {
            for (AdapterBuilder adapter : node.adapters()) {
                for (PortBuilder port : adapter.ports()) {
                    if (port.wantsCable()) {
                        byLayer.computeIfAbsent(port.linkLayer(), layer -> new ArrayList<>())
                                .add(new PortName(node.name() + "/" + adapter.name(), port.number()));
                    }
                }
            }
        }
        return byLayer;
    }

    /** Joins two ports that have been added. */
    public ClusterBuilder cable(PortName one, PortName other) {
        return cable(new Cable(one, other));
    }

    public ClusterBuilder cable(Cable cable) {
        Object one = owner(cable.one());
        Object other = owner(cable.other());
        if (linkLayer(one) != linkLayer(other)) {
            throw new InputException("a cable cannot join " + cable.one() + " (" + Names.of(linkLayer(one)) + ") to "
                    + cable.other() + " (" + Names.of(linkLayer(other)) + ")");
        }
        plug(one, cable.one());
        plug(other, cable.other());
        subnets.join(one, other);
        cables.add(cable);
        return this;
    }

    public ClusterSpec build() {
        if (nodes.isEmpty()) {
            throw new InputException("a cluster needs at least one node");
        }
        if (cables.isEmpty() && switches.isEmpty()) {
            freePorts().forEach(this::cableToOneSwitch);
        }
        Assigner assigner = new Assigner();
        switches.values().forEach(each -> assigner.reserveLids(each.lid(), 0));
        List<PortBuilder> ports = new ArrayList<>();
        for (NodeBuilder node : nodes.values()) {
            node.reserve(assigner);
            node.adapters().forEach(adapter -> ports.addAll(adapter.ports()));
        }
        ports.forEach(port -> port.assignLid(assigner));
        subnets.placeManagers(ports, switches.values());
        List<NodeSpec> nodeSpecs =
                nodes.values().stream().map(node -> node.build(assigner)).toList();
        return new ClusterSpec(
                nodeSpecs,
                switches.values().stream().map(each -> each.build(assigner)).toList(),
                cables,
                true);
    }

    private void cableToOneSwitch(LinkLayer layer, List<PortName> ports) {
        SwitchBuilder added = addSwitch("switch" + (switches.size() + 1)).linkLayer(layer);
        added.ports(Math.max(added.ports(), ports.size())).lid(layer == LinkLayer.INFINIBAND ? defaultSwitchLid : 0);
        for (int i = 0; i < ports.size(); i++) {
            cable(ports.get(i), new PortName(added.name(), i + 1));
        }
    }

    private String claim(String name) {
        if (has(checkName(name))) {
            throw new InputException("the name '" + name + "' is used twice");
        }
        return name;
    }

    /** Names become parts of paths, host names and events, so they are kept plain. */
    static String checkName(String name) {
        boolean plain = !name.isEmpty()
                && name.length() < 64
                && Character.isLetterOrDigit(name.charAt(0))
                && name.chars()
                        .allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.'));
        if (!plain) {
            throw new InputException("'" + name
                    + "' is not a name: start with a letter or digit, and use up to 63 of those, '_', '-' and '.'");
        }
        return name;
    }

    /** The builder of an adapter's port, or of the switch that has the port. */
    private Object owner(PortName port) {
        if (port.device().contains("/")) {
            return port(port);
        }
        SwitchBuilder found = switches.get(port.device());
        if (found == null) {
            throw Names.unknown("switch", port.device(), switches.keySet());
        }
        found.checkPort(port.number(), 1);
        return found;
    }

    private static LinkLayer linkLayer(Object owner) {
        return owner instanceof PortBuilder port ? port.linkLayer() : ((SwitchBuilder) owner).linkLayer();
    }

    private void plug(Object owner, PortName name) {
        boolean taken;
        if (owner instanceof PortBuilder port) {
            taken = port.hasCable();
            port.plug();
        } else {
            BitSet cabled = cabledPorts.computeIfAbsent((SwitchBuilder) owner, _ -> new BitSet());
            taken = cabled.get(name.number());
            cabled.set(name.number());
        }
        if (taken) {
            throw new InputException(name + " already has a cable");
        }
    }
}
