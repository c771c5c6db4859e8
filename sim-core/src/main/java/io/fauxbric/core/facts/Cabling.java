package io.fauxbric.core.facts;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the recorded switches and cables, and assumes switches for the ports whose far ends nobody saw. */
final class Cabling {
    private record End(PortName name, LinkRate best) {}

    /** Ports that may be on one switch: none has another's LID, and they agree on the subnet manager's. */
    private record Subnet(LinkLayer layer, Set<Integer> managers, Set<Integer> lids, List<PortName> ports) {
        /** The LID of a subnet manager that is on none of the ports, and so is taken to be on their switch. */
        Optional<Integer> absentManager() {
            return managers.stream().filter(lid -> !lids.contains(lid)).findFirst();
        }
    }

    private final ClusterBuilder cluster;
    private final FreeNames names;
    private final Evidence evidence;
    private final Map<PortFacts, End> ends = new HashMap<>();
    private final Map<PortFacts, PortBuilder> adapterPorts = new LinkedHashMap<>();
    private final Map<PortFacts, Survey.Wire> wired = new HashMap<>();

    Cabling(ClusterBuilder cluster, FreeNames names, Evidence evidence) {
        this.cluster = cluster;
        this.names = names;
        this.evidence = evidence;
    }

    void note(PortFacts facts, PortName name, PortBuilder port) {
        ends.put(facts, new End(name, port.rate()));
        adapterPorts.put(facts, port);
    }

    void add(Survey survey) {
        List<Survey.Wire> wires = survey.wires.stream()
                .map(wire ->
                        new Survey.Wire(wire.one().current(), wire.other().current(), wire.place(), wire.recorded()))
                .filter(this::isNew)
                .toList();
        Deque<Map.Entry<DeviceFacts, SwitchBuilder>> loose = new ArrayDeque<>();
        for (DeviceFacts device : survey.devices) {
            if (device.isSwitch()) {
                SwitchBuilder added = SwitchCompletion.add(cluster, device, names, evidence);
                device.ports()
                        .forEach((number, port) ->
                                ends.put(port, new End(new PortName(added.name(), number), added.rate())));
                if (wires.isEmpty()) {
                    loose.add(Map.entry(device, added));
                }
            }
        }
        wires.forEach(this::addCable);
        List<Subnet> subnets = subnets(!wires.isEmpty());
        // With one subnet for each link layer, the builder's own switches do, and other sources can share them.
        if (!wires.isEmpty()
                || !loose.isEmpty()
                || subnets.stream().map(Subnet::layer).distinct().count() < subnets.size()) {
            subnets.forEach(subnet -> assumeSwitch(subnet, subnet.layer == LinkLayer.INFINIBAND ? loose.poll() : null));
        } else {
            subnets.forEach(subnet -> subnet.absentManager().ifPresent(cluster::defaultSwitchLid));
        }
    }

    /** Most recordings list a cable from both of its ends. */
    private boolean isNew(Survey.Wire wire) {
        boolean known = false;
        for (Survey.Wire seen : List.of(wire, wire.reversed())) {
            Survey.Wire earlier = wired.putIfAbsent(seen.one(), seen);
            if (earlier != null && !earlier.other().equals(seen.other())) {
                throw Facts.conflict(
                        "the far end of " + seen.one().subject(),
                        seen.other().subject(),
                        wire.place(),
                        earlier.other().subject(),
                        earlier.place());
            }
            if (wire.recorded() && seen.one().isDown()) {
                throw Facts.conflict(
                        "the link of " + seen.one().subject(),
                        "up",
                        wire.place(),
                        "down",
                        seen.one().placeOf(Fact.STATE));
            }
            known |= earlier != null && !wire.one().equals(wire.other());
        }
        return !known;
    }

    private void addCable(Survey.Wire wire) {
        End one = Objects.requireNonNull(ends.get(wire.one()));
        End other = Objects.requireNonNull(ends.get(wire.other()));
        Cable cable = new Cable(
                one.name,
                other.name,
                wire.one().linkRate().filter(rate -> !rate.equals(one.best.negotiate(other.best))));
        try {
            cluster.cable(cable);
        } catch (InputException e) {
            throw e.at(wire.place());
        }
        if (wire.recorded()) {
            evidence.add(cable);
        }
    }

    private List<Subnet> subnets(boolean hasFabric) {
        List<Subnet> subnets = new ArrayList<>();
        adapterPorts.forEach((port, builder) -> {
            // A port that the fabric does not show has no link, unless its host saw one.
            if (wired.containsKey(port) || (hasFabric && (port.get(Fact.STATE).isEmpty() || port.isDown()))) {
                return;
            }
            boolean addressed = builder.linkLayer() == LinkLayer.INFINIBAND;
            Optional<Integer> lid = port.lid().filter(_ -> addressed);
            Optional<Integer> manager =
                    port.get(Fact.SM_LID).filter(each -> addressed && PortFacts.isAssigned(each) && !port.isDown());
            Subnet subnet = subnets.stream()
                    .filter(each -> each.layer == builder.linkLayer()
                            && lid.stream().noneMatch(each.lids::contains)
                            && (each.managers.isEmpty() || manager.stream().allMatch(each.managers::contains)))
                    .findFirst()
                    .orElseGet(() -> {
                        subnets.add(
                                new Subnet(builder.linkLayer(), new HashSet<>(), new HashSet<>(), new ArrayList<>()));
                        return subnets.getLast();
                    });
            lid.ifPresent(subnet.lids::add);
            manager.ifPresent(subnet.managers::add);
            subnet.ports.add(Objects.requireNonNull(ends.get(port)).name);
        });
        return subnets;
    }

    /** A switch that was recorded without its cables serves, on ports of which nothing is known. */
    private void assumeSwitch(Subnet subnet, Map.@Nullable Entry<DeviceFacts, SwitchBuilder> recorded) {
        SwitchBuilder target = recorded != null
                ? recorded.getValue()
                : cluster.addSwitch(names.take(Optional.empty(), "switch")).linkLayer(subnet.layer);
        int last = recorded == null || recorded.getKey().ports().isEmpty()
                ? 0
                : recorded.getKey().ports().lastKey();
        target.ports(Math.max(target.ports(), last + subnet.ports.size()));
        if (recorded == null) {
            subnet.absentManager().ifPresent(target::lid);
        }
        for (PortName port : subnet.ports) {
            cluster.cable(port, new PortName(target.name(), ++last));
        }
    }
}
