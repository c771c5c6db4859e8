package io.fauxbric.scenarios;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the top level of the scenario format, which docs/scenarios.md describes. */
final class YamlScenario {
    static final int VERSION = 1;
    private static final List<String> KEYS = List.of("version", "defaults", "nodes", "switches", "cables", "events");
    private static final List<String> SWITCH_KEYS = List.of("ports", "link_layer", "rate", "guid", "lid");
    private static final int USUAL_SWITCH_PORTS = 36;
    /** Port numbers have eight bits, and 255 is reserved. */
    private static final int MOST_SWITCH_PORTS = 254;

    private static final int LAST_UNICAST_LID = 0xbfff;
    private static final LinkRate FASTEST = new LinkRate(12, Speed.XDR);
    private static final Pattern CABLE = Pattern.compile("(\\S++)\\s++(?:--\\s++)?(\\S++)");

    private YamlScenario() {}

    static void read(byte[] bytes, String name, Draft draft) {
        YamlValue top = YamlFile.read(bytes, name);
        checkVersion(top);
        Fields fields = top.fields("scenario", KEYS);
        NodeEntries nodes = new NodeEntries(fields.get("defaults"), draft.cluster());
        forEachEntry(fields.items("nodes"), nodes::add);
        forEachEntry(
                fields.items("switches"),
                (names, value) -> addSwitches(
                        names,
                        value.map(found -> found.fields("switch", SWITCH_KEYS)).orElse(Fields.NONE),
                        draft.cluster()));
        List<YamlValue> cables = fields.items("cables");
        if (cables.isEmpty() && !fields.items("switches").isEmpty()) {
            throw fields.items("switches")
                    .getFirst()
                    .error("switches need 'cables'; leave both out to put every port on one switch");
        }
        cables.forEach(cable -> addCables(cable, draft.cluster()));
        fields.items("events").forEach(event -> draft.add(event.as(Event::parse), event.place()));
    }

    /** Comes first, since a newer file's unknown keys are not mistakes. */
    private static void checkVersion(YamlValue top) {
        for (YamlValue.Pair pair : top.pairs()) {
            if (pair.key().text().equalsIgnoreCase("version") && pair.value().number(1, Integer.MAX_VALUE) > VERSION) {
                throw pair.value()
                        .error("version " + pair.value().text() + " needs a newer Fauxbric; this one reads version "
                                + VERSION);
            }
        }
    }

    /** An entry is a host range, alone or as the key of its settings. */
    private static void forEachEntry(List<YamlValue> items, BiConsumer<YamlValue, Optional<YamlValue>> action) {
        for (YamlValue item : items) {
            if (item.isMapping()) {
                item.pairs().forEach(pair -> action.accept(pair.key(), Optional.of(pair.value())));
            } else {
                action.accept(item, Optional.empty());
            }
        }
    }

    private static void addSwitches(YamlValue range, Fields fields, ClusterBuilder cluster) {
        List<String> names = range.names();
        if (names.size() > 1) {
            Settings.refuseShared(fields, "guid");
            Settings.refuseShared(fields, "lid");
        }
        LinkLayer layer = fields.get("link_layer").map(PortEntry::linkLayer).orElse(LinkLayer.INFINIBAND);
        int ports = fields.number("ports", 1, MOST_SWITCH_PORTS, USUAL_SWITCH_PORTS);
        LinkRate rate =
                fields.get("rate").map(value -> value.as(LinkRate::parse)).orElse(FASTEST);
        long guid = fields.get("guid").map(value -> value.as(Quantities::guid)).orElse(0L);
        int lid = fields.number("lid", 1, LAST_UNICAST_LID, 0);
        for (String name : names) {
            range.blame(() -> cluster.addSwitch(new SwitchSpec(name, layer, ports, rate, guid, lid)));
        }
    }

    private static void addCables(YamlValue line, ClusterBuilder cluster) {
        Matcher ends = CABLE.matcher(line.text().strip());
        if (!ends.matches()) {
            throw line.error("a cable is two ports, such as: node[1-4]/mlx5_0/1 leaf1/[1-4]");
        }
        List<String> ones = line.blame(() -> HostRange.expand(ends.group(1)));
        List<String> others = line.blame(() -> HostRange.expand(ends.group(2)));
        if (ones.size() != others.size()) {
            throw line.error("one end names " + ones.size() + " ports, and the other " + others.size());
        }
        line.spend(ones.size());
        IntStream.range(0, ones.size())
                .forEach(i ->
                        line.blame(() -> cluster.cable(PortName.parse(ones.get(i)), PortName.parse(others.get(i)))));
    }
}
