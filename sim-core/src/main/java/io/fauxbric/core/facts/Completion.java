package io.fauxbric.core.facts;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns merged facts into nodes. What they lack comes from the catalogue and the builder's defaults. */
final class Completion {
    private final ClusterBuilder cluster;
    private final Evidence evidence = new Evidence();
    private final ModelChoice models = new ModelChoice();
    private final PortCompletion ports = new PortCompletion();
    private final FreeNames names;
    private final Cabling cabling;

    Completion(ClusterBuilder cluster) {
        this.cluster = cluster;
        this.names = new FreeNames(cluster);
        this.cabling = new Cabling(cluster, names, evidence);
    }

    Evidence add(Survey survey) {
        Branches.number(survey);
        checkRoutes(survey);
        if (survey.hosts.isEmpty() && !cluster.hasNodes()) {
            // Somebody has to ask the switches.
            DeviceFacts adapter = survey.device(survey.devices.getFirst().place());
            survey.host(adapter.place()).add(adapter);
        }
        survey.hosts.forEach(host -> host.name().ifPresent(names::promise));
        survey.hosts.forEach(this::addNode);
        cabling.add(survey);
        return evidence;
    }

    private static void checkRoutes(Survey survey) {
        for (DeviceFacts device : survey.devices) {
            if (survey.wires.isEmpty() && device.get(Fact.ROUTES).isPresent()) {
                throw new InputException(
                                "a forwarding table needs the fabric's cables; add the output of ibnetdiscover")
                        .at(device.placeOf(Fact.ROUTES));
            }
        }
    }

    private void addNode(HostFacts host) {
        NodeBuilder node = blame(host, () -> cluster.node(names.take(host.name(), "node")));
        evidence.add(node);
        evidence.add(node.name(), host, Map.of("name", host.name().equals(Optional.of(node.name()))));
        Machine machine = host.get(Fact.MACHINE).orElse(Machine.DEFAULT);
        node.machine(machine);
        host.apply(Fact.CAPTURE, node::captured);
        List<DeviceFacts> adapters = host.devices().stream()
                .sorted(Comparator.comparingInt(each -> each.get(Fact.NAME).isPresent() ? -1 : position(each)))
                .toList();
        Set<String> taken = adapters.stream()
                .flatMap(each -> each.get(Fact.NAME).stream())
                .collect(Collectors.toCollection(HashSet::new));
        for (DeviceFacts facts : adapters) {
            facts.ports().values().forEach(PortFacts::shownRate);
            AdapterModel model = blame(facts, () -> models.of(facts));
            String name = facts.get(Fact.NAME).orElseGet(() -> adapterName(facts, model, taken));
            AdapterBuilder adapter = blame(facts, () -> node.adapter(name, model));
            String path = node.name() + "/" + name;
            fill(adapter, facts, model, machine, path);
            facts.ports().keySet().forEach(number -> blame(facts, () -> adapter.port(number)));
            for (PortBuilder port : adapter.ports()) {
                PortFacts known = facts.port(port.number());
                evidence.add(path + "/" + port.number(), known, ports.fill(port, known, model, host));
                cabling.note(known, new PortName(path, port.number()), port);
            }
        }
    }

    private static int position(DeviceFacts adapter) {
        return adapter.get(Fact.DESCRIPTION).flatMap(Descriptions::position).orElse(0);
    }

    private static String adapterName(DeviceFacts adapter, AdapterModel model, Set<String> taken) {
        return adapter.get(Fact.DESCRIPTION)
                .flatMap(Descriptions::deviceName)
                .filter(taken::add)
                .orElseGet(() -> IntStream.iterate(position(adapter), i -> i + 1)
                        .mapToObj(i -> model.get(Attributes.NAME_PREFIX) + i)
                        .filter(taken::add)
                        .findFirst()
                        .orElseThrow());
    }

    private void fill(AdapterBuilder adapter, DeviceFacts facts, AdapterModel model, Machine machine, String path) {
        facts.get(Fact.NODE_GUID)
                .or(() -> facts.ports().values().stream()
                        .filter(port -> !port.get(Fact.LINK_LAYER).equals(Optional.of(LinkLayer.ETHERNET)))
                        .flatMap(port -> port
                                .guid()
                                .map(guid -> guid - port.number() + (model.get(Attributes.PORT_GUID_OFFSET) ? 0 : 1))
                                .stream())
                        .findFirst())
                .ifPresent(adapter::nodeGuid);
        facts.apply(Fact.SYSTEM_GUID, adapter::systemImageGuid);
        facts.apply(Fact.DESCRIPTION, adapter::description);
        facts.apply(Fact.PCI_PATH, adapter::pciPath);
        facts.apply(
                Fact.NUMA_NODE,
                near -> adapter.numaNode(machine.numaNodes().stream().anyMatch(node -> node.id() == near) ? near : -1));
        Map<String, Boolean> derived = new HashMap<>();
        derived.put(
                "name",
                facts.get(Fact.NAME).isPresent()
                        || facts.get(Fact.DESCRIPTION)
                                .flatMap(Descriptions::deviceName)
                                .equals(Optional.of(adapter.name())));
        derived.put(
                "model",
                facts.has(Attributes.HCA_TYPE)
                        || facts.get(Attributes.PCI_DEVICE)
                                .flatMap(id -> Catalogue.forPci(model.get(Attributes.PCI_VENDOR), id))
                                .isPresent());
        derived.put(
                "link_layer",
                facts.ports().values().stream()
                        .anyMatch(port -> port.get(Fact.LINK_LAYER).isPresent()));
        for (PortFacts port : facts.ports().values()) {
            port.attributes().keySet().forEach(attribute -> derived.put(attribute.key(), true));
            port.get(Fact.CAPABILITIES).ifPresent(_ -> derived.put(Attributes.PORT_CAP_FLAGS.key(), true));
        }
        evidence.add(path, facts, derived);
    }

    static <T> T blame(Facts facts, Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw e.at(facts.place());
        }
    }
}
