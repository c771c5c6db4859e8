package io.fauxbric.scenarios;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Provenance;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.facts.Evidence;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchSpec;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a scenario as short YAML that reads back the same. It knows no default: it reads its own draft back, and adds the
 * values that came out differently.
 */
public final class ScenarioWriter {
    private static final int USUAL_SWITCH_PORTS =
            new ClusterBuilder().addSwitch("usual").ports();

    private final ClusterSpec spec;
    private final Map<Setting, Object> wanted;
    private final Set<Setting> written = new HashSet<>();
    private final Set<PortName> cabled = new HashSet<>();
    private final boolean listsCables;

    private final Assumptions assumptions;

    private ScenarioWriter(ClusterSpec spec, boolean listsCables, Assumptions assumptions) {
        this.assumptions = assumptions;
        this.spec = spec;
        this.wanted = Setting.of(spec);
        this.listsCables = listsCables;
        spec.cables().forEach(cable -> cabled.addAll(List.of(cable.one(), cable.other())));
        for (NodeSpec node : spec.nodes()) {
            for (AdapterSpec adapter : node.adapters()) {
                String owner = Setting.owner(node, adapter);
                String path = node.name() + "/" + adapter.name();
                keepRecorded(owner, path, Setting.Level.ADAPTER);
                IntStream.rangeClosed(1, adapter.ports().size())
                        .forEach(number -> keepRecorded(owner + "/" + number, path + "/" + number, Setting.Level.PORT));
            }
        }
        spec.switches().forEach(each -> keepRecorded(each.name(), each.name(), Setting.Level.SWITCH));
    }

    /** What was recorded is written even where the default would give the same. */
    private void keepRecorded(String owner, String path, Setting.Level level) {
        Set<String> recorded = assumptions.recordedKeys(path);
        for (Setting.Key key : Setting.Key.values()) {
            Setting setting = new Setting(owner, key);
            if (!recorded.isEmpty()
                    && key.level == level
                    && key != Setting.Key.NO_NETDEV
                    && recorded.contains(key.word())
                    && wanted.containsKey(setting)) {
                written.add(setting);
            }
        }
    }

    /** What the format cannot hold, such as a link under {@code files}, is left out and named in a comment at the top. */
    public static String write(Scenario scenario) {
        return write(scenario, new Assumptions(Optional.empty()));
    }

    /** The same with all that was recorded, and with marks on what was not. */
    static String write(Scenario scenario, Evidence evidence) {
        return write(scenario, new Assumptions(Optional.of(evidence)));
    }

    private static String write(Scenario scenario, Assumptions assumptions) {
        ClusterSpec spec = scenario.cluster();
        boolean hasRecordedCables = assumptions
                .evidence()
                .filter(known -> spec.cables().stream().anyMatch(known::isRecorded))
                .isPresent();
        ScenarioWriter writer = new ScenarioWriter(spec, hasRecordedCables, assumptions);
        ClusterSpec read = writer.settle();
        if (!spec.cables().isEmpty()
                && !(read.cables().equals(spec.cables()) && read.switches().equals(spec.switches()))) {
            writer = new ScenarioWriter(spec, true, assumptions);
            read = writer.settle();
        }
        Map<String, Object> top = writer.top();
        put(
                top,
                "events",
                new YamlText.Lines(
                        scenario.events().stream().map(Event::toString).toList()));
        return assumptions.heading() + omissions(spec, read) + YamlText.of(top);
    }

    /** One value may be derived from another, or be assigned around it, so they are added a kind at a time. */
    private ClusterSpec settle() {
        while (true) {
            ClusterSpec read =
                    Scenarios.parse(YamlText.of(top()), "the written scenario").cluster();
            Map<Setting, Object> got = Setting.of(read);
            Optional<List<Setting>> first = wanted.keySet().stream()
                    .filter(setting -> !written.contains(setting))
                    // A port with no cable has a LID only once that is written.
                    .filter(setting -> got.containsKey(setting) || setting.key() == Setting.Key.LID)
                    .filter(setting -> listsCables || !setting.isOfSwitch())
                    .filter(setting -> !Objects.equals(got.get(setting), wanted.get(setting)))
                    .collect(Collectors.groupingBy(Setting::key, TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .findFirst();
            if (first.isEmpty()) {
                return read;
            }
            written.addAll(first.get());
        }
    }

    private Map<String, Object> top() {
        Map<String, Object> top = new LinkedHashMap<>();
        top.put("version", YamlScenario.VERSION);
        top.put("nodes", entries(spec.nodes(), NodeSpec::name, this::node));
        if (listsCables) {
            put(top, "switches", entries(spec.switches(), SwitchSpec::name, this::switchEntry));
            top.put("cables", new YamlText.Lines(HostRuns.foldCables(spec.cables(), assumptions::suffix)));
        }
        return top;
    }

    /** Neighbours with the same settings share a host range. */
    private static <T> Map<String, Object> entries(
            List<T> parts, Function<T, String> name, Function<T, Map<String, Object>> settings) {
        Map<String, Object> entries = new LinkedHashMap<>();
        List<String> names = parts.stream().map(name).toList();
        List<Map<String, Object>> bodies = parts.stream().map(settings).toList();
        for (int first = 0, end; first < names.size(); first = end) {
            end = first + 1;
            while (end < names.size()
                    && bodies.get(end).equals(bodies.get(first))
                    && (end > first + 1 || !hasIdentity(bodies.get(first)))
                    && HostRuns.continues(names.subList(first, end), names.get(end))) {
                end++;
            }
            entries.put(HostRuns.fold(names.subList(first, end)), bodies.get(first));
        }
        return entries;
    }

    /** Whether a range may not share it, as two hosts of different subnets that have one LID would. */
    private static boolean hasIdentity(Object value) {
        return switch (value) {
            case Map<?, ?> entry ->
                entry.entrySet().stream()
                        .anyMatch(each ->
                                Settings.IDENTITIES.contains(each.getKey().toString())
                                        ? !each.getValue().equals(List.of())
                                        : hasIdentity(each.getValue()));
            case List<?> items -> items.stream().anyMatch(ScenarioWriter::hasIdentity);
            default -> false;
        };
    }

    private Map<String, Object> node(NodeSpec node) {
        Map<String, Object> entry = new LinkedHashMap<>();
        put(
                entry,
                "machine",
                node.machine().isUniform()
                        ? settings(node.name(), Setting.Level.MACHINE)
                        : MachineEntry.write(node.machine()));
        entry.putAll(settings(node.name(), Setting.Level.NODE));
        List<Object> adapters =
                node.adapters().stream().map(adapter -> adapter(node, adapter)).toList();
        if (!adapters.equals(List.of(Catalogue.DEFAULT_ADAPTER))) {
            entry.put("adapters", adapters);
        }
        Map<String, Object> files = new LinkedHashMap<>();
        node.overrides().forEach((path, file) -> file(file).ifPresent(value -> files.put(path, value)));
        put(entry, "files", files);
        assumptions.mark(entry, node.name());
        put(entry, "captured", CapturedEntry.write(node.captured()));
        return entry;
    }

    private Object adapter(NodeSpec node, AdapterSpec adapter) {
        AdapterModel model = adapter.model();
        AdapterModel stock = Catalogue.adapter(
                Catalogue.CRAY_ADAPTERS.contains(model.name())
                                || Catalogue.adapterNames().contains(model.name())
                        ? model.name()
                        : Catalogue.DEFAULT_ADAPTER);
        String owner = Setting.owner(node, adapter);
        String path = node.name() + "/" + adapter.name();
        Set<String> recorded = assumptions.recordedKeys(path);
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("model", stock.name()));
        entry.putAll(settings(owner, Setting.Level.ADAPTER));
        for (Attribute<?> attribute : Attributes.all()) {
            model.setting(attribute)
                    .filter(own -> own.provenance() == Provenance.SCENARIO
                            || recorded.contains(attribute.key())
                            || !stock.find(attribute).equals(model.find(attribute)))
                    .ifPresent(own -> entry.put(attribute.key(), own.text()));
        }
        // A cable needs its ends' names and link layers before anything can be read back.
        if (listsCables && !adapter.name().equals(usualName(node, adapter))) {
            entry.put("name", adapter.name());
        }
        Map<String, Object> ports = new LinkedHashMap<>();
        for (int number = 1; number <= adapter.ports().size(); number++) {
            Map<String, Object> port = settings(owner + "/" + number, Setting.Level.PORT);
            LinkLayer layer = adapter.ports().get(number - 1).linkLayer();
            if (layer != model.get(Attributes.LINK_LAYER)) {
                port.put("link_layer", Names.of(layer));
            }
            if (!listsCables && !cabled.contains(new PortName(path, number))) {
                port.put("cabled", false);
            }
            port.putAll(QuirksEntry.write(adapter.ports().get(number - 1).quirks()));
            assumptions.mark(port, path + "/" + number);
            put(ports, Integer.toString(number), port);
        }
        assumptions.mark(entry, path);
        put(entry, "port", ports);
        return entry.size() == 1 ? stock.name() : entry;
    }

    private static String usualName(NodeSpec node, AdapterSpec adapter) {
        List<String> earlier = node.adapters().stream()
                .map(AdapterSpec::name)
                .takeWhile(name -> !name.equals(adapter.name()))
                .toList();
        return Stream.iterate(0, i -> i + 1)
                .map(i -> adapter.model().get(Attributes.NAME_PREFIX) + i)
                .filter(name -> !earlier.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private Map<String, Object> switchEntry(SwitchSpec each) {
        Map<String, Object> entry = settings(each.name(), Setting.Level.SWITCH);
        if (each.linkLayer() != LinkLayer.INFINIBAND) {
            entry.put("link_layer", Names.of(each.linkLayer()));
        }
        if (each.ports() != USUAL_SWITCH_PORTS) {
            entry.put("ports", each.ports());
        }
        assumptions.mark(entry, each.name());
        return entry;
    }

    private Map<String, Object> settings(String owner, Setting.Level level) {
        Map<String, Object> settings = new LinkedHashMap<>();
        for (Setting.Key key : Setting.Key.values()) {
            Setting setting = new Setting(owner, key);
            if (key.level == level && written.contains(setting)) {
                settings.put(key.word(), Objects.requireNonNull(wanted.get(setting)));
            }
        }
        return settings;
    }

    private static Optional<Object> file(FileSpec file) {
        return switch (file) {
            case FileSpec.Missing() -> Optional.of(Map.of("missing", true));
            case FileSpec.Failing(Errno errno) -> Optional.of(Map.of("fails", errno));
            case FileSpec.Content content -> {
                String text = new String(content.toBytes(), StandardCharsets.UTF_8);
                yield Optional.of(
                        text.matches(".+\n") ? text.substring(0, text.length() - 1) : Map.of("content", text));
            }
            case FileSpec.Link _, FileSpec.Directory _ -> Optional.empty();
        };
    }

    private static String omissions(ClusterSpec spec, ClusterSpec read) {
        StringBuilder comments = new StringBuilder();
        for (int i = 0; i < spec.nodes().size(); i++) {
            NodeSpec node = spec.nodes().get(i);
            NodeSpec back = read.nodes().get(i);
            if (!node.overrides().equals(back.overrides())) {
                comments.append(
                        "# Left out: " + node.name() + "'s links, directories and binary files under 'files'.\n");
            }
        }
        return comments + (spec.subnetManager() ? "" : "# Run with --no-sm.\n");
    }

    private static void put(Map<String, Object> entry, String key, Map<String, Object> value) {
        if (!value.isEmpty()) {
            entry.put(key, value);
        }
    }

    private static void put(Map<String, Object> entry, String key, YamlText.Lines value) {
        if (!value.lines().isEmpty()) {
            entry.put(key, value);
        }
    }
}
