package io.fauxbric.scenarios;

import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PciAddress;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry under a node's {@code adapters}: a model's name, or a model and its settings. */
final class AdapterEntry {
    /** What a port counts for in the limit on a file's values, by the memory that it takes. */
    static final int VALUES_PER_PORT = 8;

    private static final int MOST = 128;
    private static final Set<String> KEYS = Stream.concat(
                    Stream.of(
                            "model",
                            "name",
                            "count",
                            "numa",
                            "pci",
                            "node_guid",
                            "sys_image_guid",
                            "description",
                            "port",
                            Assumptions.MARK),
                    Attributes.all().stream().map(Attribute::key))
            .collect(Collectors.toCollection(LinkedHashSet::new));

    private final YamlValue source;
    private final AdapterModel model;
    private final Optional<YamlValue> name;
    private final int count;
    private final Settings<AdapterBuilder> settings;
    private final List<PortEntry> ports;

    AdapterEntry(YamlValue source, Machine machine, boolean onManyNodes) {
        Fields fields = source.isMapping() ? source.fields("adapter", KEYS) : new Fields(Map.of("model", source));
        this.source = source;
        this.model = model(fields);
        this.name = fields.get("name");
        this.count = fields.number("count", 1, MOST, 1);
        if (count > 1) {
            Settings.refuseShared(fields, "name");
            Settings.refuseShared(fields, "pci");
        }
        boolean shared = onManyNodes || count > 1;
        this.settings = new Settings<>(fields, shared);
        settings.add("numa", value -> numaNode(value, machine), AdapterBuilder::numaNode);
        settings.add("pci", AdapterEntry::pciPath, AdapterBuilder::pciPath);
        settings.add("description", YamlValue::text, AdapterBuilder::description);
        settings.add("sys_image_guid", value -> value.as(Quantities::guid), AdapterBuilder::systemImageGuid);
        settings.add("node_guid", value -> value.as(Quantities::guid), AdapterBuilder::nodeGuid);
        this.ports = fields.pairs("port").stream()
                .map(pair -> new PortEntry(pair, shared))
                .toList();
    }

    /** Refuses an entry that is too large before anything is made. */
    void spend(int nodes) {
        source.spend((long) nodes * count * model.get(Attributes.PORTS) * VALUES_PER_PORT);
    }

    void addTo(NodeBuilder node) {
        for (int i = 0; i < count; i++) {
            AdapterBuilder adapter = name.map(value -> value.as(text -> node.adapter(text, model)))
                    .orElseGet(() -> source.blame(() -> node.adapter(model)));
            settings.applyTo(adapter);
            ports.forEach(port -> port.applyTo(adapter));
        }
    }

    private static AdapterModel model(Fields fields) {
        AdapterModel model = fields.get("model")
                .map(value -> value.as(Catalogue::adapter))
                .orElseGet(() -> Catalogue.adapter(Catalogue.DEFAULT_ADAPTER));
        for (Attribute<?> attribute : Attributes.all()) {
            AdapterModel before = model;
            model = fields.get(attribute.key())
                    .map(value -> value.as(text -> before.with(attribute.key(), text)))
                    .orElse(before);
        }
        return model;
    }

    private static int numaNode(YamlValue value, Machine machine) {
        if (List.of("none", "-1").contains(value.text().toLowerCase(Locale.ROOT))) {
            return -1;
        }
        List<Integer> ids =
                machine.numaNodes().stream().map(Machine.NumaNode::id).toList();
        int id = value.number(0, Collections.max(ids));
        if (!ids.contains(id)) {
            throw value.error("the machine has NUMA nodes " + ids + ", not " + id);
        }
        return id;
    }

    private static List<PciAddress> pciPath(YamlValue value) {
        return value.items().stream().map(item -> item.as(PciAddress::parse)).toList();
    }
}
