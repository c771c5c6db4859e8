package io.fauxbric.core;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The virtual lanes of a port, and the one on which each service level leaves it. */
public final class VirtualLanes {
    private static final int SERVICE_LEVELS = 16;
    private static final int MOST_DATA_LANES = 15;

    private final Port port;
    private final Map<Integer, Long> tables = new HashMap<>();
    private int operational;
    private @Nullable Long forAllInputs;

    VirtualLanes(Port port) {
        this.port = port;
    }

    /** The code of the number of data VLs in use, as in {@link Port#vlCapability}. */
    public int operational() {
        if (operational != 0) {
            return operational;
        }
        Port peer = port.peer();
        return peer == null ? port.vlCapability() : Math.min(port.vlCapability(), peer.vlCapability());
    }

    public void setOperational(int code) {
        operational = code;
        port.cluster().fabric().invalidateRoutes();
    }

    /** The SL-to-VL table for packets that came in by a port (0 on an adapter): a digit for each SL, SL 0 highest. */
    public long table(int input) {
        Long written = tables.containsKey(input) ? tables.get(input) : forAllInputs;
        if (written != null) {
            return written;
        }
        long spread = 0;
        for (int level = 0, count = count(); level < SERVICE_LEVELS; level++) {
            spread = spread << 4 | level % count;
        }
        return spread;
    }

    public void setTable(int input, long table) {
        tables.put(input, table);
        port.cluster().fabric().invalidateRoutes();
    }

    /** Sets the table for every input. */
    public void setTables(long table) {
        tables.clear();
        forAllInputs = table;
        port.cluster().fabric().invalidateRoutes();
    }

    /** Whether a service level maps to a data lane that is in use. */
    boolean carries(int input, int serviceLevel) {
        return (tables.isEmpty() && forAllInputs == null)
                || (table(input) >>> (4 * (SERVICE_LEVELS - 1 - serviceLevel)) & 0xf) < count();
    }

    private int count() {
        return Math.min(1 << (operational() - 1), MOST_DATA_LANES);
    }
}
