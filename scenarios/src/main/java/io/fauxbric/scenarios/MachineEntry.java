package io.fauxbric.scenarios;

import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.Machine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A machine written out CPU by CPU, for those that are not made of equal parts. */
final class MachineEntry {
    static final List<String> KEYS = List.of("cpus", "memory", "caches");
    private static final List<String> CPU_KEYS = List.of("package", "numa", "ids", "cores");
    private static final List<String> CACHE_KEYS = List.of("level", "type", "size", "ways", "scope");

    private MachineEntry() {}

    static Machine read(YamlValue source, Fields fields) {
        List<Machine.NumaNode> nodes = fields.pairs("memory").stream()
                .map(pair -> new Machine.NumaNode(
                        pair.key().number(0, Machine.MAX_CPUS), pair.value().as(Quantities::bytes)))
                .toList();
        Map<Integer, Machine.Cpu> cpus = new TreeMap<>();
        for (YamlValue item : fields.items("cpus")) {
            Fields group = item.fields("cpus", CPU_KEYS);
            List<Integer> ids = numbers(group, "ids", Machine.MAX_CPUS - 1);
            List<Integer> cores = group.get("cores").isPresent() ? numbers(group, "cores", Integer.MAX_VALUE) : ids;
            int numa = group.number("numa", 0, Machine.MAX_CPUS, 0);
            if (cores.size() != ids.size() || nodes.stream().noneMatch(node -> node.id() == numa)) {
                throw item.error("CPUs need one core for each id, and a NUMA node that 'memory' lists");
            }
            for (int i = 0; i < ids.size(); i++) {
                if (cpus.put(
                                ids.get(i),
                                new Machine.Cpu(
                                        ids.get(i),
                                        group.get("package")
                                                        .filter(value ->
                                                                value.text().equals("-1"))
                                                        .isPresent()
                                                ? -1
                                                : group.number("package", 0, Integer.MAX_VALUE, 0),
                                        cores.get(i),
                                        numa))
                        != null) {
                    throw item.error("CPU " + ids.get(i) + " is given twice");
                }
            }
        }
        if (cpus.isEmpty() || !KEYS.containsAll(fields.values().keySet())) {
            throw source.error("a machine has either counts of equal parts, or 'cpus' and 'memory'");
        }
        return new Machine(
                List.copyOf(cpus.values()),
                nodes,
                fields.items("caches").stream().map(MachineEntry::cache).toList());
    }

    static Map<String, Object> write(Machine machine) {
        Map<List<Integer>, List<Machine.Cpu>> groups = machine.cpus().stream()
                .collect(Collectors.groupingBy(
                        cpu -> List.of(cpu.packageId(), cpu.numaNode()), LinkedHashMap::new, Collectors.toList()));
        Map<Integer, String> memory = new LinkedHashMap<>();
        machine.numaNodes().forEach(node -> memory.put(node.id(), Setting.size(node.memoryBytes())));
        return mapping(
                KEYS,
                List.of(
                        groups.values().stream()
                                .map(cpus -> mapping(
                                        CPU_KEYS,
                                        List.of(
                                                cpus.getFirst().packageId(),
                                                cpus.getFirst().numaNode(),
                                                spans(cpus.stream()
                                                        .map(Machine.Cpu::id)
                                                        .toList()),
                                                spans(cpus.stream()
                                                        .map(Machine.Cpu::coreId)
                                                        .toList()))))
                                .toList(),
                        memory,
                        machine.caches().stream()
                                .map(cache -> mapping(
                                        CACHE_KEYS,
                                        List.of(
                                                cache.level(),
                                                Names.of(cache.type()),
                                                Setting.size(cache.bytes()),
                                                cache.ways(),
                                                Names.of(cache.scope()))))
                                .toList()));
    }

    private static Machine.Cache cache(YamlValue item) {
        Fields fields = item.fields("cache", CACHE_KEYS);
        return new Machine.Cache(
                fields.number("level", 1, 5, 1),
                fields.get("type")
                        .map(value -> value.as(text -> Names.constant(Machine.CacheType.class, "cache type", text)))
                        .orElse(Machine.CacheType.UNIFIED),
                fields.get("size")
                        .orElseThrow(() -> item.error("a cache needs a size"))
                        .as(Quantities::bytes),
                fields.number("ways", 0, Integer.MAX_VALUE, 0),
                fields.get("scope")
                        .map(value -> value.as(text -> Names.constant(Machine.Scope.class, "scope", text)))
                        .orElse(Machine.Scope.CORE));
    }

    private static List<Integer> numbers(Fields fields, String key, int most) {
        return fields.items(key).stream()
                .flatMap(item -> item.numbers(0, most).stream())
                .toList();
    }

    /** Runs that count up become {@code 4-7}. */
    private static List<String> spans(List<Integer> numbers) {
        List<String> spans = new ArrayList<>();
        for (int first = 0, end; first < numbers.size(); first = end) {
            end = first + 1;
            while (end < numbers.size() && numbers.get(end) - numbers.get(first) == end - first) {
                end++;
            }
            spans.add(numbers.get(first) + (end - first > 1 ? "-" + numbers.get(end - 1) : ""));
        }
        return spans;
    }

    private static Map<String, Object> mapping(List<String> keys, List<Object> values) {
        Map<String, Object> mapping = new LinkedHashMap<>();
        IntStream.range(0, keys.size()).forEach(i -> mapping.put(keys.get(i), values.get(i)));
        return mapping;
    }
}
