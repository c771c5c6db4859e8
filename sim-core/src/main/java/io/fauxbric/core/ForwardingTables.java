package io.fauxbric.core;

import io.fauxbric.core.spec.SwitchSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A switch's unicast and multicast forwarding tables. What nobody has written is what the built-in subnet manager
 * computed at its last sweep, so those entries take no memory.
 */
public final class ForwardingTables {
    public static final int NO_ROUTE = -1;
    public static final int UNICAST_BLOCK = 64;

    private static final int UNUSED_ENTRY = 0xff;

    private final Fabric fabric;
    private final SwitchSpec spec;
    private final List<byte @Nullable []> unicast = new ArrayList<>(0);
    private final Map<Integer, BitSet> multicast = new HashMap<>();
    private int writtenTop = -1;
    private boolean wiped;

    ForwardingTables(Fabric fabric, SwitchSpec spec) {
        this.fabric = fabric;
        this.spec = spec;
    }

    /** The port by which packets for a LID leave: 0 for the switch itself, or {@link #NO_ROUTE}. */
    public int exit(int lid) {
        int block = lid / UNICAST_BLOCK;
        byte[] written = block < unicast.size() ? unicast.get(block) : null;
        if (written != null) {
            int port = Byte.toUnsignedInt(written[lid % UNICAST_BLOCK]);
            return port == UNUSED_ENTRY ? NO_ROUTE : port;
        }
        if (isRecorded()) {
            return spec.routes().getOrDefault(lid, NO_ROUTE);
        }
        Routing routing = routing();
        return routing == null ? NO_ROUTE : routing.exit(spec.name(), lid);
    }

    /** Writes the entries of 64 LIDs, with 255 for no route. */
    public void setBlock(int block, byte[] ports) {
        while (unicast.size() <= block) {
            unicast.add(null);
        }
        unicast.set(block, Arrays.copyOf(ports, UNICAST_BLOCK));
        fabric.invalidateRoutes();
    }

    /** The highest LID that it forwards. */
    public int top() {
        if (writtenTop >= 0) {
            return writtenTop;
        }
        Routing routing = routing();
        return routing == null ? 0 : routing.topLid();
    }

    public void setTop(int lid) {
        writtenTop = lid;
        fabric.invalidateRoutes();
    }

    /** The ports to which it copies packets for a multicast LID. */
    public BitSet exits(int multicastLid) {
        BitSet written = multicast.get(multicastLid);
        if (written != null) {
            return (BitSet) written.clone();
        }
        Routing routing = routing();
        return routing == null ? new BitSet() : fabric.manager().groups().exits(routing, spec.name(), multicastLid);
    }

    public void setExits(int multicastLid, BitSet ports) {
        multicast.put(multicastLid, (BitSet) ports.clone());
    }

    /** Goes back to the built-in manager's entries. */
    void forgetWritten() {
        unicast.clear();
        multicast.clear();
        writtenTop = -1;
        wiped = false;
    }

    void wipe() {
        forgetWritten();
        wiped = true;
    }

    private boolean isRecorded() {
        return !spec.routes().isEmpty() && !wiped && fabric.manager().keepsRecordedRoutes();
    }

    private @Nullable Routing routing() {
        return wiped ? null : fabric.manager().routing();
    }
}
