package io.fauxbric.cli.report;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.Machine;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every part of a cluster as it is now. The components are the fields of {@code show --json}. */
public record Inventory(List<NodeRow> nodes, List<SwitchRow> switches, List<LinkRow> links) {
    record NodeRow(String name, int cpus, int numaNodes, List<AdapterRow> adapters) {}

    record AdapterRow(String name, String model, String pci, int numaNode, boolean present, List<PortRow> ports) {}

    record PortRow(
            int number,
            String state,
            String linkLayer,
            Optional<String> rate,
            int lid,
            String guid,
            Optional<String> peer) {}

    record SwitchRow(String name, int ports) {}

    record LinkRow(List<String> ends, Health health, Optional<String> rate, Map<String, Long> errors) {}

    public static Inventory of(Cluster cluster) {
        ClusterSpec spec = cluster.spec();
        return new Inventory(
                spec.nodes().stream()
                        .map(node -> row(cluster.node(node.name())))
                        .toList(),
                spec.switches().stream()
                        .map(each -> new SwitchRow(each.name(), each.ports()))
                        .toList(),
                spec.cables().stream()
                        .map(cable -> row(Wire.of(cluster, cable)))
                        .toList());
    }

    private static NodeRow row(Node node) {
        Machine machine = node.spec().machine();
        return new NodeRow(
                node.name(),
                machine.cpus().size(),
                machine.numaNodes().size(),
                node.installed().stream().map(Inventory::row).toList());
    }

    private static AdapterRow row(Adapter adapter) {
        return new AdapterRow(
                adapter.name(),
                adapter.model().name(),
                adapter.spec().pci().toString(),
                adapter.spec().numaNode(),
                adapter.isPresent(),
                adapter.ports().stream().map(Inventory::row).toList());
    }

    private static PortRow row(AdapterPort port) {
        return new PortRow(
                port.number(),
                Names.of(port.state()),
                NodeKind.linkLayer(port),
                rate(port),
                port.lid(),
                "0x" + HexFormat.of().toHexDigits(port.guid()),
                Optional.ofNullable(port.peer()).map(Port::toString));
    }

    private static LinkRow row(Wire wire) {
        return new LinkRow(
                List.of(wire.one().toString(), wire.other().toString()),
                wire.health(),
                rate(wire.one()),
                wire.errors());
    }

    private static Optional<String> rate(Port port) {
        return port.hasLink() ? Optional.of(port.rate().toString()) : Optional.empty();
    }
}
