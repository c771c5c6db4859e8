package io.fauxbric.core.facts;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.SwitchBuilder;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** Describes a switch by what was recorded of it, and by the likeliest model of the catalogue. */
final class SwitchCompletion {
    /** The smallest chip. Fewer ports in a row than this are a sample, and not the whole switch. */
    private static final int LEAST_PORTS = 8;

    private SwitchCompletion() {}

    static SwitchBuilder add(ClusterBuilder cluster, DeviceFacts facts, FreeNames names, Evidence evidence) {
        Optional<String> name =
                facts.get(Fact.NAME).or(() -> facts.get(Fact.DESCRIPTION).flatMap(Descriptions::switchName));
        SwitchBuilder added = Completion.blame(facts, () -> cluster.addSwitch(names.take(name, "switch")));
        NavigableMap<Integer, PortFacts> external = facts.ports().tailMap(1, true);
        List<LinkRate> rates = external.values().stream()
                .flatMap(port -> port.linkRate().stream())
                .toList();
        Optional<Long> guid = facts.guids().findFirst();
        int highest = external.isEmpty() ? 0 : external.lastKey();
        SwitchModel model = match(facts, rates, (int) (guid.orElse(0L) >>> 40), highest);
        boolean whole = highest >= LEAST_PORTS
                && external.size() == highest
                && external.values().stream().allMatch(port -> !port.keys().isEmpty());
        added.model(model)
                .ports(whole ? highest : Math.max(highest, model.ports()))
                .rate(rates.stream().reduce(model.rate(), SwitchCompletion::best));
        facts.apply(Fact.PORT_COUNT, added::ports);
        guid.ifPresent(added::guid);
        Optional<Integer> lid = facts.ports().values().stream()
                .flatMap(port -> port.lid().stream())
                .findFirst();
        lid.ifPresent(added::lid);
        facts.get(Attributes.VENDOR_ID).ifPresent(added::vendorId);
        facts.get(Attributes.PCI_DEVICE).ifPresent(added::deviceId);
        facts.apply(Fact.DESCRIPTION, added::description);
        facts.apply(Fact.SYSTEM_GUID, added::systemImageGuid);
        facts.apply(Fact.ENHANCED_PORT_0, added::enhancedPort0);
        facts.apply(Fact.ROUTES, added::routes);
        external.forEach((number, port) -> Completion.blame(facts, () -> added.counters(number, port.counters())));
        evidence.add(
                added.name(),
                facts,
                Map.of(
                        "name", name.isPresent(),
                        "guid", guid.isPresent(),
                        "lid", lid.isPresent(),
                        "ports", whole || facts.get(Fact.PORT_COUNT).isPresent(),
                        "device_id", facts.has(Attributes.PCI_DEVICE),
                        "rate", rates.contains(added.rate())));
        return added;
    }

    private static SwitchModel match(DeviceFacts facts, List<LinkRate> rates, int oui, int ports) {
        Speed speed = rates.stream()
                .map(LinkRate::speed)
                .max(Comparator.naturalOrder())
                .orElse(Speed.HDR);
        Optional<Integer> device = facts.get(Attributes.PCI_DEVICE);
        return Collections.min(
                SwitchModel.all(),
                Comparator.comparing((SwitchModel model) -> !device.equals(Optional.of(model.deviceId())))
                        .thenComparing(model -> model.rate().speed().code() - speed.code(), Integer::compareUnsigned)
                        .thenComparing(model -> model.vendorId() != oui)
                        .thenComparing(model -> model.ports() < ports));
    }

    private static LinkRate best(LinkRate one, LinkRate other) {
        return new LinkRate(Math.max(one.lanes(), other.lanes()), Collections.max(List.of(one.speed(), other.speed())));
    }
}
