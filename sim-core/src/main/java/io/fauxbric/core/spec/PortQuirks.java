package io.fauxbric.core.spec;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.base.LinkRate;
import java.util.Map;
import java.util.Optional;

/**
 * Where a recorded port showed something else than the model would.
 *
 * @param idleLid the LID until it first becomes active: 0, or 65535 on some adapters
 * @param idleRate the rate that it shows without a link
 * @param idleState the physical state that it shows without a link, until it first becomes active
 * @param capabilities its own capability mask, in place of the model's
 * @param activeMtu the MTU that the subnet manager gave it, where that is below its largest
 * @param gids its first GID table by slot; empty for the one that follows from its GUID or addresses
 */
public record PortQuirks(
        Optional<Integer> idleLid,
        Optional<LinkRate> idleRate,
        Optional<PhysicalState> idleState,
        Optional<Long> capabilities,
        Optional<Integer> activeMtu,
        Optional<Integer> subnetTimeout,
        Map<Integer, GidTable.Entry> gids) {
    public static final int USUAL_SUBNET_TIMEOUT = 18;
    public static final PortQuirks NONE = new PortQuirks(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Map.of());

    public PortQuirks {
        gids = Map.copyOf(gids);
    }
}
