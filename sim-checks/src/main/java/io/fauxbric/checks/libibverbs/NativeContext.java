package io.fauxbric.checks.libibverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.checks.libibverbs.Layouts.DeviceAttr;
import io.fauxbric.checks.libibverbs.Layouts.GidEntry;
import io.fauxbric.checks.libibverbs.Layouts.PortAttr;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.DeviceInfo;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.PortInfo;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** {@code ibv_context}. */
final class NativeContext implements VerbsContext {
    /** In the order in which they were made. */
    final Set<Handle> handles = Collections.synchronizedSet(new LinkedHashSet<>());

    private final Libibverbs library;
    private final String name;
    private long pointer;

    NativeContext(Libibverbs library, String name, long pointer) {
        this.library = library;
        this.name = name;
        this.pointer = pointer;
    }

    long pointer() {
        if (pointer == 0) {
            throw Errno.EBADF.because(name + " is closed");
        }
        return pointer;
    }

    Native.Function function(String symbol) {
        return library.function(symbol);
    }

    /** The provider's function behind one of the header's inline ones. */
    Native.Function operation(String inlineName, Struct.U64 slot) {
        long address = slot.get(Native.view(pointer(), Layouts.Context.BYTES));
        if (address == 0) {
            throw Errno.EOPNOTSUPP.because(name + " has no " + inlineName);
        }
        return new Native.Function(inlineName, MemorySegment.ofAddress(address));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public DeviceInfo queryDevice() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, DeviceAttr.BYTES);
            function("ibv_query_device").run(pointer(), attr.address());
            return new DeviceInfo(
                    DeviceAttr.NODE_GUID.getBigEndian(attr),
                    DeviceAttr.VENDOR_ID.get(attr),
                    DeviceAttr.VENDOR_PART_ID.get(attr),
                    DeviceAttr.PHYS_PORT_CNT.get(attr),
                    Integer.toUnsignedLong(DeviceAttr.DEVICE_CAP_FLAGS.get(attr)),
                    DeviceAttr.MAX_QP.get(attr),
                    DeviceAttr.MAX_QP_WR.get(attr),
                    DeviceAttr.MAX_SGE.get(attr),
                    DeviceAttr.MAX_CQE.get(attr),
                    DeviceAttr.MAX_QP_RD_ATOM.get(attr),
                    DeviceAttr.MAX_QP_INIT_RD_ATOM.get(attr),
                    DeviceAttr.MAX_MW.get(attr),
                    DeviceAttr.MAX_SRQ.get(attr),
                    DeviceAttr.MAX_SRQ_WR.get(attr),
                    DeviceAttr.MAX_SRQ_SGE.get(attr),
                    DeviceAttr.ATOMIC_CAP.get(attr) != 0);
        }
    }

    @Override
    public PortInfo queryPort(int port) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, PortAttr.BYTES);
            function("ibv_query_port").run(pointer(), portByte(port), attr.address());
            return new PortInfo(
                    Codes.portState(PortAttr.STATE.get(attr)),
                    PortAttr.LINK_LAYERS.get(PortAttr.LINK_LAYER.get(attr)),
                    PortAttr.LID.get(attr),
                    PortAttr.LMC.get(attr),
                    QpAttribute.mtuBytes(PortAttr.MAX_MTU.get(attr)),
                    QpAttribute.mtuBytes(PortAttr.ACTIVE_MTU.get(attr)),
                    Integer.toUnsignedLong(PortAttr.MAX_MSG_SZ.get(attr)),
                    PortAttr.GID_TBL_LEN.get(attr),
                    PortAttr.PKEY_TBL_LEN.get(attr));
        }
    }

    @Override
    public Optional<GidTable.Entry> queryGid(int port, int index) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment entry = Native.struct(arena, GidEntry.BYTES);
            function("_ibv_query_gid_ex").run(pointer(), port, index, entry.address(), 0, GidEntry.BYTES);
            return Optional.of(
                    new GidTable.Entry(Gid.of(GidEntry.GID.get(entry)), GidEntry.TYPES.get(GidEntry.TYPE.get(entry))));
        } catch (ErrnoException e) {
            if (e.errno() == Errno.ENODATA) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public int queryPkey(int port, int index) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pkey = Native.struct(arena, Short.BYTES);
            function("ibv_query_pkey").run(pointer(), portByte(port), index, pkey.address());
            return new Struct.U16(0).getBigEndian(pkey);
        }
    }

    @Override
    public ProtectionDomain allocateDomain() {
        return new NativeDomain(this);
    }

    @Override
    public CompletionQueue createCq(int entries) {
        return NativeCq.create(this, entries);
    }

    @Override
    public Optional<AsyncEvent> awaitEvent(Duration limit) {
        int descriptor = Layouts.Context.ASYNC_FD.get(Native.view(pointer(), Layouts.Context.BYTES));
        if (!Native.awaitReadable(function("poll"), descriptor, limit)) {
            return Optional.empty();
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment event = Native.struct(arena, Layouts.Event.BYTES);
            function("ibv_get_async_event").run(pointer(), event.address());
            try {
                return Optional.of(Codes.event(event));
            } finally {
                function("ibv_ack_async_event").call(event.address());
            }
        }
    }

    @Override
    public void sleep(Duration duration) {
        long end = System.nanoTime() + duration.toNanos();
        for (long left = duration.toNanos(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    @Override
    public void close() {
        if (pointer == 0) {
            return;
        }
        // Newest first suits all but windows, which may be bound to what was made after them.
        List<Handle> open = new ArrayList<>(List.copyOf(handles).reversed());
        open.sort(Comparator.comparing(handle -> !(handle instanceof MemoryWindow)));
        try {
            for (Handle handle : open) {
                if (handle instanceof NativeQp qp) {
                    qp.leaveGroups();
                }
                handle.close();
            }
        } finally {
            long closing = pointer;
            pointer = 0;
            function("ibv_close_device").run(closing);
        }
    }

    private static int portByte(int port) {
        if (port >>> Byte.SIZE != 0) {
            throw Errno.EINVAL.because("no port " + port);
        }
        return port;
    }
}
