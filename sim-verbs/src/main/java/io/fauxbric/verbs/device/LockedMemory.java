package io.fauxbric.verbs.device;

import static io.fauxbric.core.memory.Memory.PAGE_BYTES;

import io.fauxbric.core.base.Errno;
import java.util.function.LongSupplier;

/** What one process has pinned, against its {@code RLIMIT_MEMLOCK}. As in Linux, a page counts each time that it is pinned. */
public final class LockedMemory {
    private final LongSupplier limitBytes;
    private long pages;

    public LockedMemory(LongSupplier limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** The pages that a range touches. */
    static long pages(long address, long bytes) {
        return Long.divideUnsigned((address & (PAGE_BYTES - 1)) + bytes + PAGE_BYTES - 1, PAGE_BYTES);
    }

    void pin(long added) {
        if (pages + added > Long.divideUnsigned(limitBytes.getAsLong(), PAGE_BYTES)) {
            throw Errno.ENOMEM.because(
                    "the locked-memory limit of " + limitBytes.getAsLong() + " bytes would be passed");
        }
        pages += added;
    }

    void unpin(long removed) {
        pages -= removed;
    }
}
