package io.fauxbric.verbs.device;

import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Memory that a key names: a region or a window. */
abstract sealed class Keyed extends Resource permits SimMr, SimMw {
    final SimPd pd;
    int key;

    Keyed(SimPd pd, Attribute<Integer> limit, long pinnedPages) {
        super(pd.context, limit, pinnedPages, List.of(pd));
        this.pd = pd;
        this.key = hca.keys().add(this);
    }

    /** The range, if a request that arrives at {@code qp} may use it so. */
    abstract @Nullable Span remoteSpan(SimQp qp, long address, long bytes, Access access);

    /** Whether the range lies inside another, with no wrapping around. */
    static boolean contains(long start, long length, long address, long bytes) {
        long offset = address - start;
        return Long.compareUnsigned(offset, length) <= 0 && Long.compareUnsigned(bytes, length - offset) <= 0;
    }

    @Override
    void release() {
        hca.keys().remove(key);
    }
}
