package io.fauxbric.sysfs;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Provenance;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the catalogue's model for a captured adapter, and lays the recorded values over it. */
final class CapturedModel {
    private static final String DEFAULT_ROCE = "connectx-6-dx";
    private static final String DEFAULT_IWARP = "cxgb4";
    private static final int RNIC = 4;
    private static final List<Attribute<?>> OF_LINK_LAYER = List.of(
            Attributes.LINK_LAYER,
            Attributes.PORT_CAP_FLAGS,
            Attributes.GID_TBL_LEN,
            Attributes.PKEY_TBL_LEN,
            Attributes.MAX_VL_NUM);

    private AdapterModel model;

    private CapturedModel(AdapterModel model) {
        this.model = model;
    }

    static AdapterModel of(Reading adapter, List<Reading> ports) {
        CapturedModel captured = new CapturedModel(match(adapter, ports.getFirst()));
        captured.readIdentity(adapter);
        captured.readPorts(ports);
        return captured.model;
    }

    private static AdapterModel match(Reading adapter, Reading port) {
        return adapter.number("device/vendor")
                .flatMap(vendor -> adapter.number("device/device").flatMap(device -> Catalogue.forPci(vendor, device)))
                .or(() -> adapter.text("hca_type").flatMap(CapturedModel::withType))
                .or(() -> withName(adapter.name(), CapturedPort.rate(port)))
                .orElseGet(() -> Catalogue.adapter(
                        adapter.number("node_type").equals(Optional.of(RNIC))
                                ? DEFAULT_IWARP
                                : Catalogue.DEFAULT_ADAPTER));
    }

    private static Optional<AdapterModel> withType(String type) {
        Optional<AdapterModel> named = models().filter(
                        each -> each.find(Attributes.HCA_TYPE).equals(Optional.of(type)))
                .findFirst();
        // From mlx4 on, the type is the PCI device id, which also finds virtual functions.
        return named.isEmpty() && type.matches("MT\\d{4,5}")
                ? Catalogue.forPci(
                        Catalogue.adapter(Catalogue.DEFAULT_ADAPTER).get(Attributes.PCI_VENDOR),
                        Integer.parseInt(type.substring(2)))
                : named;
    }

    /** Of the driver's models, the first that runs at this rate. */
    private static Optional<AdapterModel> withName(String name, Optional<LinkRate> rate) {
        return models().filter(each -> name.startsWith(each.get(Attributes.NAME_PREFIX)))
                .min(Comparator.comparing((AdapterModel each) -> !rate.equals(Optional.of(each.get(Attributes.RATE))))
                        .thenComparing(each -> !each.name().equals(Catalogue.DEFAULT_ADAPTER)));
    }

    private static Stream<AdapterModel> models() {
        return Catalogue.adapterNames().stream().map(Catalogue::adapter);
    }

    private void readIdentity(Reading adapter) {
        for (Attribute<?> attribute : List.of(Attributes.FW_VER, Attributes.HCA_TYPE, Attributes.BOARD_ID)) {
            read(adapter, attribute.key(), attribute, UnaryOperator.identity());
        }
        read(adapter, "node_type", Attributes.NODE_TYPE, text -> text.split(":", 2)[0]);
        read(adapter, "hw_rev", Attributes.HW_VER, text -> text.startsWith("0x") ? text : "0x" + text);
        read(adapter, "device/vendor", Attributes.PCI_VENDOR, UnaryOperator.identity());
        read(adapter, "device/device", Attributes.PCI_DEVICE, UnaryOperator.identity());
        read(adapter, "device/class", Attributes.PCI_CLASS, UnaryOperator.identity());
    }

    /** A model has one set of tables, so it takes those of an InfiniBand port if there is one. */
    private void readPorts(List<Reading> ports) {
        set(Attributes.PORTS, ports.size());
        Reading port = ports.stream()
                .filter(each -> CapturedPort.linkLayer(each, model) == LinkLayer.INFINIBAND)
                .findFirst()
                .orElse(ports.getFirst());
        LinkLayer layer = CapturedPort.linkLayer(port, model);
        if (layer != model.get(Attributes.LINK_LAYER)) {
            AdapterModel usual =
                    Catalogue.adapter(layer == LinkLayer.INFINIBAND ? Catalogue.DEFAULT_ADAPTER : DEFAULT_ROCE);
            OF_LINK_LAYER.forEach(attribute -> model =
                    model.with(attribute, usual.setting(attribute).orElseThrow().text(), Provenance.ASSUMED));
        }
        read(port, "cap_mask", Attributes.PORT_CAP_FLAGS, UnaryOperator.identity());
        readLength(port, "gids", Attributes.GID_TBL_LEN);
        readLength(port, "pkeys", Attributes.PKEY_TBL_LEN);
        if (port.text("counters/unicast_xmit_packets").isPresent()
                || CapturedPort.counters(port).values().stream().anyMatch(value -> value > 0xffff_ffffL)) {
            set(Attributes.EXTENDED_COUNTERS, true);
        } else if (port.dir("counters").isPresent()) {
            set(Attributes.EXTENDED_COUNTERS, false);
        }
    }

    private void readLength(Reading port, String table, Attribute<Integer> length) {
        List<Integer> slots = port.numbered(table, "");
        if (!slots.isEmpty()) {
            set(length, slots.getLast() + 1);
        }
    }

    private void read(Reading dir, String file, Attribute<?> attribute, UnaryOperator<String> convert) {
        model = dir.value(file, text -> model.with(attribute, convert.apply(text), Provenance.RECORDED))
                .orElse(model);
    }

    private <T> void set(Attribute<T> attribute, T value) {
        model = model.with(attribute, String.valueOf(value), Provenance.RECORDED);
    }
}
