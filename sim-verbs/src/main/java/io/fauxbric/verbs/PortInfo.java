package io.fauxbric.verbs;

import io.fauxbric.core.PortState;
import io.fauxbric.core.base.LinkLayer;

/** A port's state, named as in {@code ibv_port_attr}. MTUs are in bytes. */
public record PortInfo(
        PortState state,
        LinkLayer linkLayer,
        int lid,
        int lmc,
        int maxMtu,
        int activeMtu,
        long maxMessageBytes,
        int gidTableLength,
        int pkeyTableLength) {}
