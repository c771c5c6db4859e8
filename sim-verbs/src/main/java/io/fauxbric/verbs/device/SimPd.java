package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.memory.Memory;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;

/** A modelled protection domain. */
public final class SimPd extends Resource implements ProtectionDomain {
    SimPd(SimContext context) {
        super(context, Attributes.MAX_PD, 0, List.of());
    }

    @Override
    public SimMr register(MemorySegment memory, Set<Access> access) {
        int flags = Access.flags(access);
        if (memory.isReadOnly() && SimMr.needsWritablePages(flags)) {
            throw Errno.EFAULT.because("the memory is read-only");
        }
        return register(new SegmentMemory(memory), memory.address(), memory.byteSize(), memory.address(), flags);
    }

    /** Registers a range of {@code memory}, which work requests will address from {@code iova}. */
    public SimMr register(Memory memory, long start, long length, long iova, int access) {
        return call(Verb.REG_MR, new Calls.Registration(length, access), () -> {
            SimMr.check(hca, start, length, iova, access);
            return new SimMr(this, memory, start, length, iova, access);
        });
    }

    /** Checks ranges that the program wants paged in ahead of time. */
    public void checkPrefetch(List<Sge> ranges, boolean forWriting) {
        for (Sge range : ranges) {
            if (!(hca.keys().get(range.localKey()) instanceof SimMr region)) {
                throw Errno.ENOENT.because("no region has that key");
            }
            if (!region.allows(Access.ON_DEMAND)) {
                throw Errno.EINVAL.because("the region is not paged on demand");
            }
            if (region.pd != this || (forWriting && !region.allows(Access.LOCAL_WRITE))) {
                throw Errno.EPERM.because("the region is of another domain, or cannot be written");
            }
            if (!region.contains(range.address(), Integer.toUnsignedLong(range.length()))) {
                throw Errno.EFAULT.because("the range is outside the region");
            }
        }
    }

    @Override
    public SimMw allocateWindow(MemoryWindow.Type type) {
        return call(Verb.ALLOC_MW, type, () -> {
            if (!hca.has(DeviceFeature.MEM_WINDOW)
                    || (type == MemoryWindow.Type.TWO && !hca.has(DeviceFeature.MEM_WINDOW_TYPE_2))) {
                throw Errno.EOPNOTSUPP.because("the adapter has no such memory windows");
            }
            return new SimMw(this, type);
        });
    }

    @Override
    public SimQp createQp(QpConfig config) {
        return call(Verb.CREATE_QP, config, () -> new SimQp(this, config, QpSizes.grant(hca, config)));
    }

    @Override
    public SimSrq createSrq(int maxRequests, int maxSge) {
        return call(Verb.CREATE_SRQ, maxRequests, () -> {
            if (hca.get(Attributes.MAX_SRQ) == 0) {
                throw Errno.EOPNOTSUPP.because("the adapter has no shared receive queues");
            }
            int capacity = QpSizes.ringCapacity(hca, Attributes.MAX_SRQ_WR, maxRequests);
            return new SimSrq(this, capacity, Math.max(1, hca.within(Attributes.MAX_SRQ_SGE, maxSge)));
        });
    }

    @Override
    public SimAh createAh(Address address) {
        return call(Verb.CREATE_AH, address, () -> {
            if (hca.iwarp) {
                throw Errno.EOPNOTSUPP.because("iWARP has no datagrams");
            }
            return new SimAh(this, Path.resolve(hca, address));
        });
    }

    @Override
    void release() {}
}
