package io.fauxbric.scenarios.shape;

import io.fauxbric.core.spec.PortName;
import java.util.ArrayList;
import java.util.List;

/**
 * A balanced dragonfly (Kim, Dally, Scott and Abts, 2008). A switch has p hosts, a link to each of the other 2p - 1
 * switches of its group, and p links to other groups, in that order of ports.
 */
final class Dragonfly {
    private Dragonfly() {}

    static void wire(Wiring wiring, List<PortName> hosts) {
        int p = 1;
        while (2L * p * p * (2L * p * p + 1) < hosts.size()) {
            p++;
        }
        List<List<String>> groups = new ArrayList<>();
        while (groups.size() * 2 * p * p < hosts.size()) {
            List<String> group = wiring.add("group" + (groups.size() + 1) + "-switch", 2 * p, 4 * p - 1);
            for (int i = 0; i < group.size(); i++) {
                wiring.attach(Wiring.run(hosts, groups.size() * group.size() + i, p), group.get(i), 1);
                for (int j = 0; j < i; j++) {
                    wiring.cable(group.get(j), p + i, group.get(i), p + j + 1);
                }
            }
            groups.add(group);
        }
        joinGroups(wiring, groups, p);
    }

    /** Every pair of groups gets as many links as there are ports for. A group deals its links out over its switches. */
    private static void joinGroups(Wiring wiring, List<List<String>> groups, int p) {
        int others = groups.size() - 1;
        for (int round = 0; others > 0 && (round + 1) * others <= 2 * p * p; round++) {
            for (int high = 1; high <= others; high++) {
                for (int low = 0; low < high; low++) {
                    int fromLow = round * others + high - 1;
                    int fromHigh = round * others + low;
                    wiring.cable(
                            groups.get(low).get(fromLow % (2 * p)), 3 * p + fromLow / (2 * p),
                            groups.get(high).get(fromHigh % (2 * p)), 3 * p + fromHigh / (2 * p));
                }
            }
        }
    }
}
