package io.fauxbric.scenarios;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.SwitchBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one entry under {@code switches}. */
final class SwitchEntry {
    private static final List<String> KEYS = List.of(
            "model",
            "ports",
            "link_layer",
            "rate",
            "guid",
            "lid",
            "vendor_id",
            "device_id",
            "description",
            "sys_image_guid",
            "enhanced_port_0",
            "routes",
            "counters",
            Assumptions.MARK);
    /** InfiniBand can number 254, but the default switch grows with its cluster, and can be written out. */
    private static final int MOST_PORTS = 0xffff;

    private SwitchEntry() {}

    static void add(YamlValue range, Optional<YamlValue> entry, ClusterBuilder cluster) {
        List<String> names = range.names();
        Fields fields = entry.map(value -> value.isMapping() || value.isEmpty()
                        ? value.fields("switch", KEYS)
                        : new Fields(Map.of("model", value)))
                .orElse(Fields.NONE);
        Settings<SwitchBuilder> settings = new Settings<>(fields, names.size() > 1);
        settings.add("model", value -> value.as(SwitchModel::named), SwitchBuilder::model);
        settings.add("ports", value -> value.number(1, MOST_PORTS), SwitchBuilder::ports);
        settings.add("link_layer", PortEntry::linkLayer, SwitchBuilder::linkLayer);
        settings.add("rate", value -> value.as(LinkRate::parse), SwitchBuilder::rate);
        settings.add("vendor_id", value -> value.number(0, 0xffffff), SwitchBuilder::vendorId);
        settings.add("device_id", value -> value.number(0, 0xffff), SwitchBuilder::deviceId);
        settings.add("description", YamlValue::text, SwitchBuilder::description);
        settings.add("sys_image_guid", value -> value.as(Quantities::guid), SwitchBuilder::systemImageGuid);
        settings.add("enhanced_port_0", YamlValue::flag, SwitchBuilder::enhancedPort0);
        settings.add("guid", value -> value.as(Quantities::guid), SwitchBuilder::guid);
        settings.add("lid", value -> value.number(1, PortBuilder.LAST_UNICAST_LID), SwitchBuilder::lid);
        settings.add("routes", value -> routes(value, names.size()), SwitchBuilder::routes);
        for (YamlValue.Pair pair : fields.pairs("counters")) {
            int port = pair.key().number(1, MOST_PORTS);
            Map<Counter, Long> values = PortEntry.counters(pair.value());
            settings.add(pair.key(), added -> added.counters(port, values));
        }
        for (String name : names) {
            SwitchBuilder added = range.blame(() -> cluster.addSwitch(name));
            settings.applyTo(added);
            range.spend(added.ports() / 64);
        }
    }

    /** Each port, with the LIDs that leave by it: {@code 7: 1-18,40}. */
    private static Map<Integer, Integer> routes(YamlValue table, int switches) {
        Map<Integer, Integer> routes = new HashMap<>();
        for (YamlValue.Pair pair : table.pairs()) {
            int port = pair.key().number(0, MOST_PORTS);
            for (YamlValue item : pair.value().items()) {
                List<Integer> lids = item.numbers(1, PortBuilder.LAST_UNICAST_LID);
                item.spend(lids.size() * (switches - 1L) / 4);
                for (int lid : lids) {
                    if (routes.put(lid, port) != null) {
                        throw item.error("LID " + lid + " has two routes");
                    }
                }
            }
        }
        return routes;
    }
}
