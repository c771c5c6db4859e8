package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.memory.Memory;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.MemoryRegion;
import org.jspecify.annotations.Nullable;

/** A modelled memory region. */
public final class SimMr extends Keyed implements MemoryRegion {
    /** Flags such as relaxed ordering, which a device may ignore. */
    private static final int OPTIONAL_ACCESS = 0x3ff0_0000;

    private static final int KNOWN_ACCESS = 0xff | OPTIONAL_ACCESS;
    private static final int FLUSH_ACCESS = 0x300;
    private static final int ODP_SUPPORT = 1;
    private static final int ODP_IMPLICIT = 2;

    private final Memory memory;
    private final long start;
    private final long length;
    private final long iova;
    private final int access;

    SimMr(SimPd pd, Memory memory, long start, long length, long iova, int access) {
        super(pd, Attributes.MAX_MR, isPinned(access) ? LockedMemory.pages(start, length) : 0);
        this.memory = context.inspector != null ? new InspectedMemory(memory, this, context.inspector) : memory;
        this.start = start;
        this.length = length;
        this.iova = iova;
        this.access = access;
    }

    /** Whether registering takes hold of the pages; on-demand paging leaves them alone. */
    public static boolean isPinned(int access) {
        return !Access.ON_DEMAND.in(access);
    }

    /** Linux's {@code ib_access_writable}: a window could later grant writing. */
    public static boolean needsWritablePages(int access) {
        return Access.LOCAL_WRITE.in(access) || writesRemotely(access) || Access.MW_BIND.in(access);
    }

    static boolean writesRemotely(int access) {
        return Access.REMOTE_WRITE.in(access) || Access.REMOTE_ATOMIC.in(access);
    }

    static void check(Hca hca, long start, long length, long iova, int access) {
        if ((access & ~(KNOWN_ACCESS | FLUSH_ACCESS)) != 0
                || (writesRemotely(access) && !Access.LOCAL_WRITE.in(access))) {
            throw Errno.EINVAL.because("unknown access flags, or remote write or atomic access without local write");
        }
        if (((start ^ iova) & (Memory.PAGE_BYTES - 1)) != 0) {
            throw Errno.EINVAL.because("the address and the I/O address differ within a page");
        }
        boolean implicit = !isPinned(access) && start == 0 && length == -1;
        int needed = isPinned(access) ? 0 : implicit ? ODP_SUPPORT | ODP_IMPLICIT : ODP_SUPPORT;
        if ((access & FLUSH_ACCESS) != 0 || (hca.get(Attributes.GENERAL_ODP_CAPS) & needed) != needed) {
            throw Errno.EOPNOTSUPP.because("the adapter has no flush, or no such on-demand paging");
        }
        if (!implicit
                && (length <= 0
                        || Long.compareUnsigned(start + length + Memory.PAGE_BYTES, start) < 0
                        || Long.compareUnsigned(length, hca.get(Attributes.MAX_MR_SIZE)) > 0)) {
            throw Errno.EINVAL.because("the region is empty, wraps around, or is larger than max_mr_size");
        }
    }

    boolean allows(Access needed) {
        return needed.in(access);
    }

    boolean contains(long address, long bytes) {
        return contains(iova, length, address, bytes);
    }

    /** The range, if it is inside the region and the adapter can page it in for this kind of work. */
    @Nullable
    Span span(SimQp qp, long address, long bytes, OdpWork work) {
        boolean pinned = isPinned(access);
        return contains(address, bytes) && (pinned || work.isSupported(qp))
                ? new Span(memory, start + (address - iova), bytes, pinned)
                : null;
    }

    @Override
    @Nullable
    Span remoteSpan(SimQp qp, long address, long bytes, Access needed) {
        return pd == qp.pd && allows(needed) ? span(qp, address, bytes, OdpWork.remote(needed)) : null;
    }

    @Override
    public long address() {
        return iova;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public int localKey() {
        return key;
    }

    @Override
    public int remoteKey() {
        return key;
    }
}
