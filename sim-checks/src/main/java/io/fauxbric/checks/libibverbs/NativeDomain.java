package io.fauxbric.checks.libibverbs;

import io.fauxbric.checks.libibverbs.Layouts.Fields;
import io.fauxbric.checks.libibverbs.Layouts.QpInitAttr;
import io.fauxbric.checks.libibverbs.Layouts.SrqAttr;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;

/** {@code ibv_pd}, and the plain objects that are made from it. */
final class NativeDomain extends Handle implements ProtectionDomain {
    NativeDomain(NativeContext context) {
        super(context, context.function("ibv_alloc_pd").create(context.pointer()), context.function("ibv_dealloc_pd"));
    }

    @Override
    public MemoryRegion register(MemorySegment memory, Set<Access> access) {
        if (!memory.isNative()) {
            throw Errno.EFAULT.because("a real device cannot reach the Java heap; allocate from an Arena");
        }
        long region = context.function("ibv_reg_mr")
                .create(pointer(), memory.address(), memory.byteSize(), Access.flags(access));
        return new Region(this, region, memory, access.contains(Access.ZERO_BASED));
    }

    @Override
    public MemoryWindow allocateWindow(MemoryWindow.Type type) {
        long window = context.operation("ibv_alloc_mw", Layouts.Context.ALLOC_MW)
                .create(pointer(), type == MemoryWindow.Type.ONE ? 1 : 2);
        return new Window(this, window, type);
    }

    @Override
    public QueuePair createQp(QpConfig config) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, QpInitAttr.BYTES);
            QpInitAttr.SEND_CQ.set(attr, pointerOf(config.sendCq()));
            QpInitAttr.RECV_CQ.set(attr, pointerOf(config.receiveCq()));
            QpInitAttr.SRQ.set(attr, config.srq().map(this::pointerOf).orElse(0L));
            QpInitAttr.MAX_SEND_WR.set(attr, config.capacity().sendRequests());
            QpInitAttr.MAX_RECV_WR.set(attr, config.capacity().receiveRequests());
            QpInitAttr.MAX_SEND_SGE.set(attr, config.capacity().sendSge());
            QpInitAttr.MAX_RECV_SGE.set(attr, config.capacity().receiveSge());
            QpInitAttr.MAX_INLINE_DATA.set(attr, config.capacity().inlineBytes());
            QpInitAttr.QP_TYPE.set(attr, config.type().code());
            QpInitAttr.SQ_SIG_ALL.set(attr, config.signalAll() ? 1 : 0);
            long qp = context.function("ibv_create_qp").create(pointer(), attr.address());
            QpCapacity granted = new QpCapacity(
                    QpInitAttr.MAX_SEND_WR.get(attr),
                    QpInitAttr.MAX_RECV_WR.get(attr),
                    QpInitAttr.MAX_SEND_SGE.get(attr),
                    QpInitAttr.MAX_RECV_SGE.get(attr),
                    QpInitAttr.MAX_INLINE_DATA.get(attr));
            return new NativeQp(context, qp, config.type(), granted);
        }
    }

    @Override
    public SharedReceiveQueue createSrq(int maxRequests, int maxSge) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment init = Native.struct(arena, Layouts.SrqInitAttr.BYTES);
            MemorySegment attr = Layouts.SrqInitAttr.ATTR.of(init);
            SrqAttr.MAX_WR.set(attr, maxRequests);
            SrqAttr.MAX_SGE.set(attr, maxSge);
            long srq = context.function("ibv_create_srq").create(pointer(), init.address());
            return new NativeSrq(context, srq, SrqAttr.MAX_WR.get(attr));
        }
    }

    @Override
    public AddressHandle createAh(Address address) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, Layouts.AhAttr.BYTES);
            Attrs.write(address, attr);
            return new Ah(context, context.function("ibv_create_ah").create(pointer(), attr.address()));
        }
    }

    static final class Region extends Handle implements MemoryRegion {
        final NativeDomain domain;
        // Held so that automatic memory lives for as long as the device may use it.
        private final MemorySegment memory;
        private final boolean zeroBased;
        private final int localKey;
        private final int remoteKey;

        Region(NativeDomain domain, long pointer, MemorySegment memory, boolean zeroBased) {
            super(domain.context, pointer, domain.context.function("ibv_dereg_mr"));
            this.domain = domain;
            this.memory = memory;
            this.zeroBased = zeroBased;
            localKey = Fields.MR_LKEY.get(fields());
            remoteKey = Fields.MR_RKEY.get(fields());
        }

        @Override
        public long address() {
            return zeroBased ? 0 : memory.address();
        }

        @Override
        public long length() {
            return memory.byteSize();
        }

        @Override
        public int localKey() {
            return localKey;
        }

        @Override
        public int remoteKey() {
            return remoteKey;
        }
    }

    static final class Window extends Handle implements MemoryWindow {
        final NativeDomain domain;
        final Type type;
        private final int initialKey;

        Window(NativeDomain domain, long pointer, Type type) {
            super(domain.context, pointer, domain.context.operation("ibv_dealloc_mw", Layouts.Context.DEALLOC_MW));
            this.domain = domain;
            this.type = type;
            initialKey = Fields.MW_RKEY.get(fields());
        }

        @Override
        public int initialKey() {
            return initialKey;
        }
    }

    private static final class Ah extends Handle implements AddressHandle {
        Ah(NativeContext context, long pointer) {
            super(context, pointer, context.function("ibv_destroy_ah"));
        }
    }
}
