package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Speed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Describes a cluster in few words, and gives everything left out a usual value: names, GUIDs, LIDs, addresses, PCI
 * slots and cables. With no cable given, every port goes to one switch for its link layer.
 */
public final class ClusterBuilder {
    private static final LinkRate FASTEST = new LinkRate(12, Speed.XDR);
    private static final int LEAST_SWITCH_PORTS = 36;

    private final Map<String, NodeBuilder> nodes = new LinkedHashMap<>();
    private final Map<String, SwitchSpec> switches = new LinkedHashMap<>();
    private final List<Cable> cables = new ArrayList<>();
    private final Set<PortName> cabled = new HashSet<>();

    /** Adds a node, with no adapter yet. */
    public NodeBuilder node(String name) {
        NodeBuilder node = new NodeBuilder(claim(name));
        nodes.put(name, node);
        return node;
    }

    /** Adds a switch. A GUID or LID of 0 is assigned. */
    public ClusterBuilder addSwitch(SwitchSpec spec) {
        switches.put(claim(spec.name()), spec);
        return this;
    }

    /** Adds a switch that runs each link as fast as its other end. */
    public ClusterBuilder addSwitch(String name, LinkLayer linkLayer, int ports) {
        return addSwitch(new SwitchSpec(name, linkLayer, ports, FASTEST, 0, 0));
    }

    /** Joins two ports that have been added. */
    public ClusterBuilder cable(PortName one, PortName other) {
        return cable(new Cable(one, other));
    }

    public ClusterBuilder cable(Cable cable) {
        PortName one = cable.one();
        PortName other = cable.other();
        LinkLayer oneLayer = linkLayer(one);
        LinkLayer otherLayer = linkLayer(other);
        if (oneLayer != otherLayer) {
            throw new InputException("a cable cannot join " + one + " (" + Names.of(oneLayer) + ") to " + other + " ("
                    + Names.of(otherLayer) + ")");
        }
        for (PortName end : List.of(one, other)) {
            if (!cabled.add(end)) {
                throw new InputException(end + " already has a cable");
            }
        }
        cables.add(cable);
        return this;
    }

    public ClusterSpec build() {
        if (nodes.isEmpty()) {
            throw new InputException("a cluster needs at least one node");
        }
        if (cables.isEmpty() && switches.isEmpty()) {
            cableToOneSwitch();
        }
        Assigner assigner = new Assigner();
        switches.values().forEach(spec -> assigner.reserveLids(spec.lid(), 0));
        nodes.values().forEach(node -> node.reserve(assigner));
        List<NodeSpec> nodeSpecs =
                nodes.values().stream().map(node -> node.build(assigner)).toList();
        return new ClusterSpec(
                nodeSpecs, switches.values().stream().map(assigner::complete).toList(), cables, true);
    }

    private void cableToOneSwitch() {
        Map<LinkLayer, List<PortName>> byLayer = new LinkedHashMap<>();
        for (NodeBuilder node : nodes.values()) {
            for (AdapterBuilder adapter : node.adapters()) {
                for (PortBuilder port : adapter.ports()) {
                    if (port.isCabled()) {
                        byLayer.computeIfAbsent(port.linkLayer(), layer -> new ArrayList<>())
                                .add(new PortName(node.name() + "/" + adapter.name(), port.number()));
                    }
                }
            }
        }
        byLayer.forEach((layer, ports) -> {
            String name = "switch" + (switches.size() + 1);
            addSwitch(name, layer, Math.max(LEAST_SWITCH_PORTS, ports.size()));
            for (int i = 0; i < ports.size(); i++) {
                cable(ports.get(i), new PortName(name, i + 1));
            }
        });
    }

    private String claim(String name) {
        if (nodes.containsKey(checkName(name)) || switches.containsKey(name)) {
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

    private LinkLayer linkLayer(PortName port) {
        String[] parts = port.device().split("/", 2);
        if (parts.length == 1) {
            SwitchSpec spec = switches.get(parts[0]);
            if (spec == null) {
                throw Names.unknown("switch", parts[0], switches.keySet());
            }
            if (port.number() < 1 || port.number() > spec.ports()) {
                throw new InputException(spec.name() + " has ports 1 to " + spec.ports() + ", not " + port.number());
            }
            return spec.linkLayer();
        }
        NodeBuilder node = nodes.get(parts[0]);
        if (node == null) {
            throw Names.unknown("node", parts[0], nodes.keySet());
        }
        return node.adapterNamed(parts[1]).port(port.number()).linkLayer();
    }
}
