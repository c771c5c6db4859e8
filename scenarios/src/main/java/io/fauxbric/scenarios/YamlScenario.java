package io.fauxbric.scenarios;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the top level of the scenario format, which docs/scenarios.md describes. */
final class YamlScenario {
    static final int VERSION = 1;
    private static final List<String> KEYS =
            List.of("version", "defaults", "nodes", "switches", "cables", "fabrics", "events");
    private static final Pattern CABLE =
            Pattern.compile("(\\S++)\\s++(?:--\\s++)?(\\S++)(?:\\s++(\\d++[xX]\\w++))?(?:\\s++assumed)?");

    private YamlScenario() {}

    /** Whether the first key, after comments and a version, is a scenario's. Such a file may go on to quote any tool. */
    static boolean startsLikeOne(byte[] head) {
        return new String(head, StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.replace("\ufeff", "").strip().toLowerCase(Locale.ROOT))
                .filter(line -> !line.isEmpty()
                        && !line.startsWith("#")
                        && !line.startsWith("---")
                        && !line.startsWith("version:"))
                .limit(1)
                .anyMatch(line -> KEYS.stream().anyMatch(key -> line.startsWith(key + ":")));
    }

    static void read(byte[] bytes, String name, Draft draft) {
        YamlValue top = YamlFile.read(bytes, name);
        if (!top.isMapping() && !top.isEmpty()) {
            throw top.error("expected lines of 'key: value', or the output of a tool that Fauxbric reads");
        }
        checkVersion(top);
        Fields fields = top.fields("scenario", KEYS);
        NodeEntries nodes = new NodeEntries(fields.get("defaults"), draft.cluster());
        forEachEntry(fields.items("nodes"), nodes::add);
        forEachEntry(fields.items("switches"), (names, value) -> SwitchEntry.add(names, value, draft.cluster()));
        List<YamlValue> cables = fields.items("cables");
        if (cables.isEmpty() && !fields.items("switches").isEmpty()) {
            throw fields.items("switches")
                    .getFirst()
                    .error("switches need 'cables'; leave both out to put every port on one switch");
        }
        cables.forEach(cable -> addCables(cable, draft.cluster()));
        fields.items("fabrics").forEach(fabric -> FabricEntry.add(fabric, draft.cluster()));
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
        Optional<LinkRate> rate =
                line.blame(() -> Optional.ofNullable(ends.group(3)).map(LinkRate::parse));
        IntStream.range(0, ones.size())
                .forEach(i -> line.blame(() ->
                        cluster.cable(new Cable(PortName.parse(ones.get(i)), PortName.parse(others.get(i)), rate))));
    }
}
