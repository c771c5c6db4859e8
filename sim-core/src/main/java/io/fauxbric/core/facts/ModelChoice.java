package io.fauxbric.core.facts;

import io.fauxbric.core.EndPort;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.catalogue.Provenance;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the catalogue's model for a recorded adapter, and lays the recorded values over it. */
final class ModelChoice {

    private static final String DEFAULT_IWARP = "cxgb4";
    private static final int RNIC = 4;
    private static final int MELLANOX = 0x15b3;
    /** InfiniBand's vendor id is not always the PCI vendor, so these are tried too: Mellanox, QLogic, Intel, PathScale. */
    private static final List<Integer> PCI_VENDORS = List.of(MELLANOX, 0x1077, 0x8086, 0x1fc1);

    private static final List<Attribute<?>> OF_LINK_LAYER = List.of(
            Attributes.LINK_LAYER,
            Attributes.PORT_CAP_FLAGS,
            Attributes.GID_TBL_LEN,
            Attributes.PKEY_TBL_LEN,
            Attributes.MAX_VL_NUM);

    /** All that the choice depends on. A fabric has thousands of adapters, and few kinds. */
    private record Clues(
            Map<Attribute<?>, String> attributes,
            String name,
            Optional<LinkLayer> layer,
            Optional<Speed> speed,
            int oui,
            int ports) {
        <T> Optional<T> get(Attribute<T> attribute) {
            return Optional.ofNullable(attributes.get(attribute)).map(attribute::parse);
        }
    }

    private final Map<Clues, AdapterModel> chosen = new HashMap<>();

    AdapterModel of(DeviceFacts adapter) {
        Collection<PortFacts> ports = adapter.ports().values();
        Map<Attribute<?>, String> attributes = adapter.attributes();
        // A model has one set of tables, so it takes those of an InfiniBand port if there is one.
        Optional<PortFacts> port = ports.stream()
                .min(Comparator.comparing(each -> each.get(Fact.LINK_LAYER).equals(Optional.of(LinkLayer.ETHERNET))));
        port.ifPresent(first -> attributes.putAll(first.attributes()));
        port.flatMap(PortCompletion::capabilities)
                .ifPresent(mask ->
                        attributes.put(Attributes.PORT_CAP_FLAGS, "0x" + Long.toHexString(mask & ~EndPort.IS_SM)));
        if (ports.stream().flatMap(each -> each.counters().values().stream()).anyMatch(value -> value > 0xffff_ffffL)) {
            attributes.put(Attributes.EXTENDED_COUNTERS, "true");
        }
        adapter.get(Fact.PORT_COUNT).ifPresent(count -> attributes.put(Attributes.PORTS, count.toString()));
        Clues clues = new Clues(
                attributes,
                adapter.get(Fact.NAME)
                        .or(() -> adapter.get(Fact.DESCRIPTION).flatMap(Descriptions::deviceName))
                        .orElse(""),
                port.flatMap(first -> first.get(Fact.LINK_LAYER)),
                ports.stream()
                        .flatMap(each -> each.linkRate().stream())
                        .map(LinkRate::speed)
                        .max(Comparator.naturalOrder()),
                (int) (adapter.guids().findFirst().orElse(0L) >>> 40),
                adapter.ports().isEmpty() ? 1 : adapter.ports().lastKey());
        return chosen.computeIfAbsent(clues, _ -> overlay(match(clues), clues));
    }

    private static AdapterModel match(Clues clues) {
        return clues.get(Attributes.PCI_DEVICE)
                .flatMap(device -> clues.get(Attributes.PCI_VENDOR)
                        .map(Stream::of)
                        .orElseGet(() -> Stream.concat(clues.get(Attributes.VENDOR_ID).stream(), PCI_VENDORS.stream()))
                        .flatMap(vendor -> Catalogue.forPci(vendor, device).stream())
                        .findFirst())
                .or(() -> clues.get(Attributes.HCA_TYPE).flatMap(ModelChoice::withType))
                .or(() -> nearest(
                        models().filter(each -> clues.name.startsWith(each.get(Attributes.NAME_PREFIX))), clues))
                .or(() -> clues.get(Attributes.NODE_TYPE)
                        .filter(type -> type == RNIC)
                        .map(_ -> Catalogue.adapter(DEFAULT_IWARP)))
                .or(() -> nearest(models().filter(each -> each.get(Attributes.PROTOCOL) == Protocol.IB), clues))
                .orElseThrow();
    }

    private static Optional<AdapterModel> withType(String type) {
        return models().filter(each -> each.find(Attributes.HCA_TYPE).equals(Optional.of(type)))
                .findFirst()
                .or(() -> deviceId(type).flatMap(device -> Catalogue.forPci(MELLANOX, device)));
    }

    /** Mellanox's type is the PCI device id in decimal, which also tells virtual functions. */
    private static Optional<Integer> deviceId(String type) {
        return type.matches("MT\\d{4,5}")
                ? Optional.of(Integer.valueOf(type.substring(2))).filter(id -> id <= 0xffff)
                : Optional.empty();
    }

    /** The slowest that is fast enough on the right link layer; among equals, that of the GUID's maker. */
    private static Optional<AdapterModel> nearest(Stream<AdapterModel> models, Clues clues) {
        LinkLayer layer = clues.layer.orElse(LinkLayer.INFINIBAND);
        int wanted = clues.speed.map(Speed::code).orElse(0);
        return models.min(Comparator.comparing((AdapterModel each) -> each.get(Attributes.LINK_LAYER) != layer)
                .thenComparing(
                        each -> wanted == 0
                                ? 0
                                : each.get(Attributes.RATE).speed().code() - wanted,
                        Integer::compareUnsigned)
                .thenComparing(each -> each.get(Attributes.OUI) != clues.oui)
                .thenComparing(each -> !List.of(Catalogue.DEFAULT_ADAPTER, Catalogue.DEFAULT_ROCE_ADAPTER)
                        .contains(each.name())));
    }

    private static Stream<AdapterModel> models() {
        return Catalogue.adapterNames().stream().map(Catalogue::adapter);
    }

    private static AdapterModel overlay(AdapterModel base, Clues clues) {
        Map<Attribute<?>, String> assumed = new HashMap<>();
        LinkLayer layer = PortCompletion.linkLayer(clues.layer, base);
        if (layer != base.get(Attributes.LINK_LAYER)) {
            AdapterModel usual = Catalogue.adapter(
                    layer == LinkLayer.INFINIBAND ? Catalogue.DEFAULT_ADAPTER : Catalogue.DEFAULT_ROCE_ADAPTER);
            OF_LINK_LAYER.forEach(attribute -> assumed.put(
                    attribute, usual.setting(attribute).orElseThrow().text()));
        }
        if (base.find(Attributes.HCA_TYPE).flatMap(ModelChoice::deviceId).equals(base.find(Attributes.PCI_DEVICE))) {
            clues.get(Attributes.HCA_TYPE)
                    .flatMap(ModelChoice::deviceId)
                    .ifPresent(id -> assumed.put(Attributes.PCI_DEVICE, "0x" + Integer.toHexString(id)));
            clues.get(Attributes.PCI_DEVICE).ifPresent(id -> assumed.put(Attributes.HCA_TYPE, "MT" + id));
        }
        assumed.put(Attributes.PORTS, Integer.toString(clues.ports));
        AdapterModel model = base;
        for (Attribute<?> attribute : Attributes.all()) {
            String recorded = clues.attributes.get(attribute);
            String guess = assumed.get(attribute);
            if (recorded != null) {
                model = model.with(attribute, recorded, Provenance.RECORDED);
            } else if (guess != null && !model.find(attribute).equals(Optional.of(attribute.parse(guess)))) {
                model = model.with(attribute, guess, Provenance.ASSUMED);
            }
        }
        return model;
    }
}
