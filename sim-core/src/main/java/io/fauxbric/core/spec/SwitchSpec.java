package io.fauxbric.core.spec;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import java.util.Map;

/**
 * One switch, with external ports numbered from 1.
 *
 * @param systemImageGuid shared by the chips of one chassis; 0 stands for {@code guid}
 * @param enhancedPort0 whether its management port is an enhanced one, as on a managed switch
 * @param routes a recorded forwarding table, from LID to port; empty to leave routing to the subnet manager
 * @param counters by port, the values that its counters start from, where those are not 0
 */
public record SwitchSpec(
        String name,
        LinkLayer linkLayer,
        int ports,
        LinkRate rate,
        long guid,
        int lid,
        int vendorId,
        int deviceId,
        String description,
        long systemImageGuid,
        boolean enhancedPort0,
        Map<Integer, Integer> routes,
        Map<Integer, Map<Counter, Long>> counters) {
    static final int MELLANOX = 0x02c9;
    static final int QUANTUM = 0xd2f0;

    public SwitchSpec {
        systemImageGuid = systemImageGuid == 0 ? guid : systemImageGuid;
        routes = Map.copyOf(routes);
        counters = Map.copyOf(counters);
    }

    /** An unmanaged Mellanox Quantum that is described by its name. */
    public SwitchSpec(String name, LinkLayer linkLayer, int ports, LinkRate rate, long guid, int lid) {
        this(name, linkLayer, ports, rate, guid, lid, MELLANOX, QUANTUM, name, 0, false, Map.of(), Map.of());
    }
}
