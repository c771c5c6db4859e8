package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.Machine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The processors and memory of an hwloc topology. */
final class HwlocMachine {
    private static final Pattern CACHE = Pattern.compile("(?:L\\di?)?Cache");
    private static final List<Machine.CacheType> CACHE_TYPES =
            List.of(Machine.CacheType.UNIFIED, Machine.CacheType.DATA, Machine.CacheType.INSTRUCTION);
    private static final Pattern WORD = Pattern.compile("(?:0x)?(\\p{XDigit}{0,8})");

    private final List<Machine.Cpu> cpus = new ArrayList<>();
    private final Map<Integer, BitSet> cpusOfNode = new TreeMap<>();
    private final Map<Integer, Machine.NumaNode> nodes = new TreeMap<>();
    private final Map<List<String>, XmlElement> firstCaches = new LinkedHashMap<>();
    private final BitSet seen = new BitSet();

    HwlocMachine(XmlElement root) {
        for (XmlElement object : root.all()) {
            if (object.get("type").equals("NUMANode")) {
                int id = index(object, 0);
                cpusOfNode.put(id, cpuset(object));
                nodes.put(id, new Machine.NumaNode(id, memory(object)));
            } else if (CACHE.matcher(object.get("type")).matches()) {
                firstCaches.putIfAbsent(List.of(object.get("depth"), object.get("cache_type")), object);
            }
        }
        // Version 1 has no NUMA node on a machine with one.
        if (nodes.isEmpty()) {
            nodes.put(0, new Machine.NumaNode(0, memory(root)));
            cpusOfNode.put(0, cpuset(root));
        }
        collect(root, 0, -1);
        if (cpus.isEmpty()) {
            throw new InputException("the topology has no PU").at(root.place());
        }
        cpus.sort(Comparator.comparingInt(Machine.Cpu::id));
    }

    Machine machine() {
        return new Machine(
                cpus,
                List.copyOf(nodes.values()),
                firstCaches.values().stream()
                        .map(this::cache)
                        .sorted(Comparator.comparingInt(Machine.Cache::level).thenComparing(Machine.Cache::type))
                        .toList());
    }

    /** The NUMA node of the devices under an object; -1 if it spans several. */
    int nodeOf(XmlElement object) {
        BitSet own = cpuset(object);
        List<Integer> near = cpus.stream()
                .filter(cpu -> own.get(cpu.id()))
                .map(Machine.Cpu::numaNode)
                .distinct()
                .toList();
        return near.size() == 1 ? near.getFirst() : -1;
    }

    private void collect(XmlElement object, int packageId, int coreId) {
        String type = object.get("type");
        if (type.equals("PU")) {
            int id = index(object, cpus.size());
            if (id >= Machine.MAX_CPUS || seen.get(id)) {
                throw new InputException("PUs have different numbers, below " + Machine.MAX_CPUS).at(object.place());
            }
            seen.set(id);
            int node = cpusOfNode.entrySet().stream()
                    .filter(entry -> entry.getValue().get(id))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElseGet(() -> nodes.keySet().iterator().next());
            cpus.add(new Machine.Cpu(id, packageId, coreId < 0 ? id : coreId, node));
        }
        int ownPackage = type.equals("Package") || type.equals("Socket") ? index(object, cpus.size()) : packageId;
        int ownCore = type.equals("Core") ? index(object, cpus.size()) : coreId;
        object.children("object").forEach(child -> collect(child, ownPackage, ownCore));
    }

    private Machine.Cache cache(XmlElement object) {
        return new Machine.Cache(
                object.read("depth", text -> Numbers.inRange(text, 1, 5)).orElse(1),
                CACHE_TYPES.get(object.read("cache_type", text -> Numbers.inRange(text, 0, 2))
                        .orElse(0)),
                object.read("cache_size", Numbers::unsigned).orElse(0L),
                object.read("cache_associativity", text -> text.equals("-1") ? 0 : Values.code(text))
                        .orElse(0),
                Machine.Scope.nearest(cpuset(object).cardinality(), cpus));
    }

    private static int index(XmlElement object, int otherwise) {
        return object.read("os_index", text -> Numbers.inRange(text, 0, Integer.MAX_VALUE))
                .orElse(otherwise);
    }

    private static long memory(XmlElement object) {
        return object.read("local_memory", Numbers::unsigned).orElse(0L);
    }

    /** Words of 32 bits, the highest first, of which those that are 0 may be empty. */
    private static BitSet cpuset(XmlElement object) {
        return object.read("cpuset", text -> {
                    List<String> words = List.of(text.split(",", -1)).reversed();
                    long[] bits = new long[(words.size() + 1) / 2];
                    for (int i = 0; i < words.size(); i++) {
                        Matcher word = WORD.matcher(words.get(i));
                        if (!word.matches()) {
                            throw new InputException("this is not a set of CPUs");
                        }
                        bits[i / 2] |= HexFormat.fromHexDigitsToLong(word.group(1)) << (i % 2 * 32);
                    }
                    return BitSet.valueOf(bits);
                })
                .orElseGet(BitSet::new);
    }
}
