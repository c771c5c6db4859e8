package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Scatter lists as programs write them. */
public final class Sges {
    private Sges() {}

    /** The {@code count} SGEs that start at {@code at}. */
    public static List<Sge> read(MemorySegment memory, int at, int count) {
        List<Sge> buffers = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            MemorySegment sge = memory.asSlice(at + (long) i * Uverbs.Sge.BYTES);
            buffers.add(new Sge(Uverbs.Sge.ADDR.get(sge), Uverbs.Sge.LENGTH.get(sge), Uverbs.Sge.LKEY.get(sge)));
        }
        return buffers;
    }
}
