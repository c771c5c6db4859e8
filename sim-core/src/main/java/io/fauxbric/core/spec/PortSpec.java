package io.fauxbric.core.spec;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One port of an adapter.
 *
 * @param rate the best that it can run; a cable to a slower port lowers it
 * @param lid 0 on a link layer that has none
 * @param pkeys the first entries of its P_Key table
 * @param netdev its IPoIB or Ethernet interface
 * @param counters the values that its counters start from, where those are not 0
 * @param state where it starts: DOWN with its cable pulled, or INIT or ARMED until its link next trains
 * @param disabled whether it starts switched off
 */
public record PortSpec(
        LinkLayer linkLayer,
        LinkRate rate,
        long guid,
        int lid,
        int lmc,
        int smLid,
        List<Integer> pkeys,
        Optional<InterfaceSpec> netdev,
        Map<Counter, Long> counters,
        PortState state,
        boolean disabled,
        PortQuirks quirks) {}
