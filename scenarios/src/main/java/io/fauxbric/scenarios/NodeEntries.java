package io.fauxbric.scenarios;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.NodeSpec;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the entries under {@code nodes}. */
final class NodeEntries {
    private static final List<String> KEYS =
            List.of("machine", "memlock", "address", "adapters", "files", "captured", Assumptions.MARK);
    private static final List<String> MACHINE_KEYS = List.of(
            "packages",
            "numa_per_package",
            "cores_per_numa",
            "threads_per_core",
            "memory_per_numa",
            "cpus",
            "memory",
            "caches");
    private static final List<String> FILE_KEYS = List.of("content", "missing", "fails");

    private final Fields defaults;
    private final ClusterBuilder cluster;
    /** A machine lists every CPU, so equal ones are kept once. */
    private final Map<Shape, Machine> machines = new HashMap<>();

    private record Shape(int packages, int numaPerPackage, int coresPerNuma, int threadsPerCore, long bytesPerNuma) {}

    NodeEntries(Optional<YamlValue> defaults, ClusterBuilder cluster) {
        this.defaults = fields(defaults);
        Settings.refuseShared(this.defaults, "address");
        this.cluster = cluster;
    }

    void add(YamlValue range, Optional<YamlValue> entry) {
        List<String> names = range.names();
        boolean shared = names.size() > 1;
        Fields own = fields(entry);
        Fields fields = own.over(defaults);
        Machine machine = fields.get("machine")
                .map(value -> machine(value, machineFields(own).over(machineFields(defaults))))
                .orElse(Machine.DEFAULT);

        Settings<NodeBuilder> settings = new Settings<>(fields, shared);
        settings.add("memlock", NodeEntries::memlock, NodeBuilder::memlockBytes);
        settings.add("captured", CapturedEntry::read, NodeBuilder::captured);
        settings.add("address", value -> value.as(IpPrefix::parse), NodeBuilder::address);
        for (Fields layer : List.of(defaults, own)) {
            for (YamlValue.Pair pair : layer.pairs("files")) {
                String path = pair.key().text();
                FileSpec file = file(pair.value());
                settings.add(pair.key(), node -> node.override(path, file));
            }
        }
        boolean inherited = own.get("adapters").isEmpty();
        List<AdapterEntry> adapters = fields.items("adapters").stream()
                .map(value -> new AdapterEntry(value, machine, shared || inherited))
                .toList();
        adapters.forEach(adapter -> adapter.spend(names.size()));

        for (String name : names) {
            NodeBuilder node = range.blame(() -> cluster.node(name)).machine(machine);
            settings.applyTo(node);
            adapters.forEach(adapter -> adapter.addTo(node));
            if (fields.get("adapters").isEmpty()) {
                range.spend(AdapterEntry.VALUES_PER_PORT);
                node.adapter(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER));
            }
        }
    }

    private static Fields fields(Optional<YamlValue> entry) {
        return entry.map(value -> value.fields("node", KEYS)).orElse(Fields.NONE);
    }

    private static Fields machineFields(Fields node) {
        return node.get("machine")
                .map(value -> value.fields("machine", MACHINE_KEYS))
                .orElse(Fields.NONE);
    }

    private Machine machine(YamlValue source, Fields fields) {
        if (MachineEntry.KEYS.stream().anyMatch(key -> fields.get(key).isPresent())) {
            return MachineEntry.read(source, fields);
        }
        Shape shape = new Shape(
                fields.number("packages", 1, Machine.MAX_CPUS, 2),
                fields.number("numa_per_package", 1, Machine.MAX_CPUS, 1),
                fields.number("cores_per_numa", 1, Machine.MAX_CPUS, 4),
                fields.number("threads_per_core", 1, Machine.MAX_CPUS, 2),
                fields.get("memory_per_numa")
                        .map(value -> value.as(Quantities::bytes))
                        .orElse(Machine.DEFAULT.numaNodes().getFirst().memoryBytes()));
        return machines.computeIfAbsent(shape, _ -> {
            Machine machine = source.blame(() -> Machine.uniform(
                    shape.packages(),
                    shape.numaPerPackage(),
                    shape.coresPerNuma(),
                    shape.threadsPerCore(),
                    shape.bytesPerNuma()));
            source.spend(machine.cpus().size());
            return machine;
        });
    }

    private static long memlock(YamlValue value) {
        return value.text().equalsIgnoreCase("unlimited") ? NodeSpec.UNLIMITED : value.as(Quantities::bytes);
    }

    private static FileSpec file(YamlValue value) {
        if (value.isEmpty()) {
            throw value.error("a file needs its text in quotes, or {missing: true}");
        }
        if (!value.isMapping()) {
            String text = content(value);
            return FileSpec.Content.line(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
        }
        Fields fields = value.fields("file", FILE_KEYS);
        if (fields.values().size() != 1
                || !fields.get("missing").map(YamlValue::flag).orElse(true)) {
            throw value.error("a file is one of {content: TEXT}, {missing: true} and {fails: ERROR}");
        }
        return fields.get("content")
                .<FileSpec>map(text -> FileSpec.Content.of(content(text).getBytes(StandardCharsets.UTF_8)))
                .or(() -> fields.get("fails")
                        .map(error ->
                                new FileSpec.Failing(error.as(name -> Names.constant(Errno.class, "error", name)))))
                .orElseGet(FileSpec.Missing::new);
    }

    /** Each entry that inherits or aliases a text gets a copy, so a long one counts as many values. */
    private static String content(YamlValue value) {
        value.spend(value.text().length() / 64);
        return value.text();
    }
}
