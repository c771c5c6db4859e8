package io.fauxbric.cli.report;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.PortState;
import io.fauxbric.core.spec.PciAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Draws a node: each NUMA node, and under it the way through the PCI bridges to each of its adapters. */
final class NodeDrawing {
    private NodeDrawing() {}

    static void appendTo(Element parent, NodeKind kind) {
        parent.appendElement("h3").text(kind.title());
        Element grid = parent.appendElement("div").addClass("machine");
        for (NodeKind.Domain domain : kind.domains()) {
            Element numa = grid.appendElement("div").addClass("numa");
            numa.appendElement("b").text(domain.title());
            numa.appendElement("span").addClass("faint").text(domain.contents());
            Map<List<PciAddress>, Element> bridges = new HashMap<>();
            domain.adapters()
                    .forEach(adapter ->
                            draw(adapter, behindBridges(numa, adapter.spec().pciPath(), bridges)));
        }
    }

    private static Element behindBridges(Element numa, List<PciAddress> path, Map<List<PciAddress>, Element> bridges) {
        Element inside = numa;
        for (int depth = 1; depth < path.size(); depth++) {
            Element outer = inside;
            inside = bridges.computeIfAbsent(
                    path.subList(0, depth),
                    way -> outer.appendElement("div")
                            .addClass("pci")
                            .text((way.size() == 1 ? "root port " : "bridge ") + way.getLast()));
        }
        return inside;
    }

    private static void draw(Adapter adapter, Element bridge) {
        Element card =
                bridge.appendElement("div").addClass("pci").appendElement("div").addClass("adapter");
        card.appendElement("b").text(adapter.name());
        card.appendElement("span")
                .addClass("faint")
                .text(adapter.model() + " at " + adapter.spec().pci() + (adapter.isPresent() ? "" : ", removed"));
        for (AdapterPort port : adapter.ports()) {
            card.appendElement("div")
                    .addClass("port")
                    .addClass(port.state() == PortState.ACTIVE ? "up" : port.hasLink() ? "inactive" : "down")
                    .text(NodeKind.describe(port) + (port.peer() == null ? "" : " → " + port.peer()));
        }
    }
}
