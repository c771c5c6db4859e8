package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.os.SharedWords;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Scatter lists as programs write them. */
public final class Sges {
    private Sges() {}

    /** All the SGEs in a list. */
    public static List<Sge> read(MemorySegment list) {
        return read(SharedWords.of(list), 0, (int) list.byteSize() / Uverbs.Sge.BYTES);
    }

    /** The {@code count} SGEs that start at {@code at}. */
    static List<Sge> read(ByteBuffer memory, int at, int count) {
        List<Sge> buffers = new ArrayList<>(count);
        for (int i = 0, sge = at; i < count; i++, sge += Uverbs.Sge.BYTES) {
            buffers.add(new Sge(
                    Uverbs.Sge.ADDR.get(memory, sge),
                    Uverbs.Sge.LENGTH.get(memory, sge),
                    Uverbs.Sge.LKEY.get(memory, sge)));
        }
        return buffers;
    }
}
