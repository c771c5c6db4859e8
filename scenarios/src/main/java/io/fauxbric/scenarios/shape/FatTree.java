package io.fauxbric.scenarios.shape;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.PortName;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folded Clos network of leaves, spines and, on three levels, cores. Low ports lead down and high ports up. */
record FatTree(int radix, int levels, int oversubscription, int rails) {
    private static final int USUAL_RADIX = 36;
    private static final int LEAST_RADIX = 4;

    /** The smallest two-level tree up to the usual radix; past that, three levels of at least that radix. */
    static FatTree fitting(
            List<PortName> hosts, OptionalInt radix, OptionalInt levels, int oversubscription, int rails) {
        checkRails(hosts, rails);
        Function<IntStream, Stream<FatTree>> twoLevels =
                radixes -> radixes.mapToObj(each -> new FatTree(each, 2, oversubscription, rails));
        Function<IntStream, Stream<FatTree>> threeLevels =
                radixes -> radixes.mapToObj(each -> new FatTree(each, 3, oversubscription, rails));
        Stream<FatTree> candidates;
        if (radix.isPresent()) {
            candidates = Stream.concat(twoLevels.apply(radix.stream()), threeLevels.apply(radix.stream()));
        } else if (levels.isPresent()) {
            candidates =
                    (levels.getAsInt() == 2 ? twoLevels : threeLevels).apply(even(LEAST_RADIX, FabricPlan.MOST_PORTS));
        } else {
            candidates = Stream.concat(
                    twoLevels.apply(even(LEAST_RADIX, USUAL_RADIX)),
                    threeLevels.apply(even(USUAL_RADIX, FabricPlan.MOST_PORTS)));
        }
        return candidates
                .filter(tree -> tree.levels == levels.orElse(tree.levels) && tree.holds(hosts.size()))
                .findFirst()
                .orElseThrow(() -> new InputException("no fat tree with these options holds " + hosts.size()
                        + " ports; raise its radix or its levels"));
    }

    private static IntStream even(int from, int to) {
        return IntStream.iterate(from, each -> each <= to, each -> each + 2);
    }

    private static void checkRails(List<PortName> hosts, int rails) {
        for (int i = 0; rails > 1 && i < hosts.size(); i += rails) {
            String node = hosts.get(i).device().split("/", 2)[0];
            if (i + rails > hosts.size() || !hosts.get(i + rails - 1).device().startsWith(node + "/")) {
                throw new InputException(rails + " rails need as many ports of each node, and " + node + " lacks some");
            }
        }
    }

    private int up() {
        return radix / (oversubscription + 1);
    }

    private int down() {
        return up() * oversubscription;
    }

    private boolean holds(int hosts) {
        return up() > 0 && rails * Math.ceilDiv(hosts / rails, down()) <= (levels == 2 ? radix : radix * (radix / 2));
    }

    void wire(Wiring wiring, List<PortName> hosts) {
        List<List<PortName>> groups = leafGroups(hosts);
        int pods = levels == 2 ? 1 : Math.ceilDiv(groups.size(), radix / 2);
        int leavesPerPod = Math.ceilDiv(groups.size(), pods);
        spreadOver(groups, pods * leavesPerPod);
        List<String> leaves = wiring.add("leaf", groups.size(), radix);
        List<String> spines = wiring.add("spine", pods * up(), radix);
        for (int leaf = 0; leaf < leaves.size(); leaf++) {
            wiring.attach(groups.get(leaf), leaves.get(leaf), 1);
            for (int i = 0; i < up(); i++) {
                wiring.cable(
                        leaves.get(leaf),
                        down() + i + 1,
                        spines.get(leaf / leavesPerPod * up() + i),
                        leaf % leavesPerPod + 1);
            }
        }
        if (levels == 3) {
            int half = radix / 2;
            List<String> cores = wiring.add("core", up() * half, radix);
            for (int spine = 0; spine < spines.size(); spine++) {
                for (int i = 0; i < half; i++) {
                    wiring.cable(spines.get(spine), half + i + 1, cores.get(spine % up() * half + i), spine / up() + 1);
                }
            }
        }
    }

    /** Each leaf takes the same rail of consecutive nodes. */
    private List<List<PortName>> leafGroups(List<PortName> hosts) {
        List<List<PortName>> groups = new ArrayList<>();
        for (int unit = 0; unit * down() * rails < hosts.size(); unit++) {
            List<PortName> ports = Wiring.run(hosts, unit, down() * rails);
            for (int rail = 0; rail < rails; rail++) {
                groups.add(IntStream.iterate(rail, i -> i < ports.size(), i -> i + rails)
                        .mapToObj(ports::get)
                        .toList());
            }
        }
        return groups;
    }

    /** opensm's ftree engine wants equal pods, and knows a leaf by its hosts, so the last leaves share theirs out. */
    private static void spreadOver(List<List<PortName>> groups, int leaves) {
        for (int i = groups.size() - 1; i >= 0 && groups.size() < leaves; i--) {
            List<PortName> group = groups.get(i);
            if (group.size() > 1) {
                groups.set(i, group.subList(0, group.size() / 2));
                groups.add(i + 1, group.subList(group.size() / 2, group.size()));
            }
        }
    }
}
