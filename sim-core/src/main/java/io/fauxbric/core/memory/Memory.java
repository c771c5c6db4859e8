package io.fauxbric.core.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** An address space that the adapter reaches by DMA. Its methods may run without the cluster's lock. */
public interface Memory {
    int PAGE_BYTES = 4096;

    enum Result {
        DONE,
        /** Some of the range is not mapped. */
        FAULT,
        /** Its process has ended. */
        GONE
    }

    /** Fills {@code to}, which is native memory. */
    Result read(long address, MemorySegment to);

    /** Stores {@code from}, which is native memory. Its last bytes land last, since programs poll them. */
    Result write(long address, MemorySegment from);

    /** Lets another thread do part of a long copy, where that is faster. It need not run at all. */
    default void offerToAnotherCore(Runnable work) {}

    /** The range itself, where this process can address it. */
    default @Nullable MemorySegment view(long address, long bytes) {
        return null;
    }
}
