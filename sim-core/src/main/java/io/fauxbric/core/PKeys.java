package io.fauxbric.core;

import java.util.List;

/** The rules of partition keys (IBA 10.9). */
public final class PKeys {
    public static final int DEFAULT = 0xffff;
    public static final int FULL_MEMBER = 0x8000;

    private PKeys() {}

    /** Whether two keys are of one partition, with at least one of them a full member. */
    public static boolean match(int one, int other) {
        return (one & ~FULL_MEMBER) != 0 && ((one ^ other) & ~FULL_MEMBER) == 0 && ((one | other) & FULL_MEMBER) != 0;
    }

    /** The first slot of a port's table that takes packets with this key, or -1. */
    public static int slotFor(Port port, int pkey) {
        for (int slot = 0; slot < port.pkeys().size(); slot++) {
            if (match(port.pkey(slot), pkey)) {
                return slot;
            }
        }
        return -1;
    }

    public static List<Integer> trim(List<Integer> table) {
        int length = table.size();
        while (length > 0 && table.get(length - 1) == 0) {
            length--;
        }
        return List.copyOf(table.subList(0, length));
    }
}
