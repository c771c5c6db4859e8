package io.fauxbric.cli.report;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Port;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fabric in rows: the nodes, the switches that they hang from, and so on up. Each row has relatives side by side. */
final class Tiers {
    /** A switch with far fewer nodes than the fullest one is a spine with a few service nodes on it, and no leaf. */
    private static final int LEAF_SHARE = 4;

    /** A node or a switch. */
    static final class Member {
        final String name;
        final String sortKey;
        final boolean isSwitch;
        final List<Wire> wires = new ArrayList<>();
        final List<Member> neighbours = new ArrayList<>();
        int tier = -1;
        int position;

        private Member(String name, boolean isSwitch) {
            this.name = name;
            this.sortKey = Words.sortKey(name);
            this.isSwitch = isSwitch;
        }

        private long nodes() {
            return neighbours.stream().filter(other -> !other.isSwitch).count();
        }

        private IntStream positionsIn(int wanted) {
            return neighbours.stream().filter(other -> other.tier == wanted).mapToInt(other -> other.position);
        }
    }

    final List<Wire> wires;

    /** From the nodes up. */
    final List<List<Member>> rows = new ArrayList<>();

    private final Map<String, Member> nodes = new LinkedHashMap<>();
    private final Map<String, Member> switches = new LinkedHashMap<>();

    Tiers(Cluster cluster) {
        ClusterSpec spec = cluster.spec();
        spec.nodes().forEach(node -> nodes.put(node.name(), new Member(node.name(), false)));
        spec.switches().forEach(each -> switches.put(each.name(), new Member(each.name(), true)));
        wires = spec.cables().stream().map(cable -> Wire.of(cluster, cable)).toList();
        for (Wire wire : wires) {
            Member one = at(wire.one());
            Member other = at(wire.other());
            one.wires.add(wire);
            other.wires.add(wire);
            one.neighbours.add(other);
            other.neighbours.add(one);
        }
        stack();
        arrange();
    }

    Member at(Port port) {
        return Objects.requireNonNull(
                port.device() instanceof Adapter adapter
                        ? nodes.get(adapter.node().name())
                        : switches.get(port.device().path()));
    }

    String summary() {
        return Words.count(nodes.size(), "node") + ", " + Words.count(switches.size(), "switch") + ", "
                + Words.count(wires.size(), "link");
    }

    List<Wire> troubled() {
        return wires.stream()
                .filter(wire -> wire.health() != Health.UP)
                .sorted(Wire.WORST_FIRST)
                .toList();
    }

    static String title(int tier) {
        return tier == 0 ? "nodes" : "tier " + tier;
    }

    private void stack() {
        addRow(nodes.values().stream());
        long fullest = switches.values().stream().mapToLong(Member::nodes).max().orElse(0);
        addRow(switches.values().stream().filter(each -> each.nodes() * LEAF_SHARE >= fullest));
        while (rows.size() > 1 && addRow(rows.getLast().stream().flatMap(member -> member.neighbours.stream()))) {
            // Each row is what the last one reaches.
        }
        // What is left is in fabrics of its own, where every switch is small.
        switches.values().stream().filter(each -> each.tier < 0).forEach(each -> {
            each.tier = 1;
            rows.get(1).add(each);
        });
    }

    private boolean addRow(Stream<Member> candidates) {
        List<Member> row = new ArrayList<>(
                candidates.filter(member -> member.tier < 0).distinct().toList());
        row.forEach(member -> member.tier = rows.size());
        return !row.isEmpty() && rows.add(row);
    }

    /** Leaves with the same first parent are a pod. Everything else follows what it is cabled to. */
    private void arrange() {
        Comparator<Member> byName = Comparator.comparing(member -> member.sortKey);
        rows.forEach(row -> sort(row, byName));
        for (int tier = 1; tier < rows.size(); tier++) {
            follow(rows.get(tier), tier == 1 ? 2 : tier - 1);
        }
        follow(rows.getFirst(), 1);
    }

    private static void follow(List<Member> row, int tier) {
        Map<Member, Integer> first = new HashMap<>();
        row.forEach(member -> first.put(member, member.positionsIn(tier).min().orElse(Integer.MAX_VALUE)));
        sort(row, Comparator.comparingInt(member -> first.getOrDefault(member, 0)));
    }

    private static void sort(List<Member> row, Comparator<Member> order) {
        row.sort(order);
        for (int i = 0; i < row.size(); i++) {
            row.get(i).position = i;
        }
    }
}
