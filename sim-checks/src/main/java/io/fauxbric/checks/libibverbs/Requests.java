package io.fauxbric.checks.libibverbs;

import io.fauxbric.checks.libibverbs.Layouts.BindInfo;
import io.fauxbric.checks.libibverbs.Layouts.MwBind;
import io.fauxbric.checks.libibverbs.Layouts.SendWr;
import io.fauxbric.checks.libibverbs.Layouts.SgEntry;
import io.fauxbric.checks.libibverbs.Layouts.Wr;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Writes work requests as C structures, and posts them. */
final class Requests {
    private Requests() {}

    static void post(Native.Function function, Handle queue, ReceiveRequest request) {
        try (Arena arena = Arena.ofConfined()) {
            submit(function, queue, start(arena, Wr.BYTES, request.id(), request.buffers()));
        }
    }

    static void post(NativeQp qp, SendRequest request, boolean datagram) {
        try (Arena arena = Arena.ofConfined()) {
            SendRequest.Binding binding = request.binding();
            if (binding != null
                    && binding.window() instanceof NativeDomain.Window window
                    && window.type == MemoryWindow.Type.ONE) {
                bindTypeOne(arena, qp, request, binding, window);
                return;
            }
            MemorySegment wr = sendWr(arena, request);
            SendRequest.Destination destination = request.destination();
            if (datagram && destination != null) {
                SendWr.AH.set(wr, qp.pointerOf(destination.address()));
                SendWr.REMOTE_QPN.set(wr, destination.qpNumber());
                SendWr.REMOTE_QKEY.set(wr, destination.qkey());
            }
            if (binding != null) {
                SendWr.MW.set(wr, qp.pointerOf(binding.window()));
                SendWr.MW_RKEY.set(wr, binding.newKey());
                writeBinding(qp, binding, SendWr.BIND_INFO.of(wr));
            }
            submit(qp.context.operation("ibv_post_send", Layouts.Context.POST_SEND), qp, wr);
            if (binding != null && binding.window() instanceof Handle window) {
                // Providers name the window by this key in the next bind, and leave it to the caller to keep.
                Layouts.Fields.MW_RKEY.set(window.fields(), binding.newKey());
            }
        }
    }

    private static MemorySegment sendWr(Arena arena, SendRequest request) {
        MemorySegment inline = request.inline();
        List<Sge> buffers = inline == null
                ? request.buffers()
                : List.of(new Sge(
                        arena.allocate(inline.byteSize()).copyFrom(inline).address(),
                        Math.toIntExact(inline.byteSize()),
                        0));
        MemorySegment wr = start(arena, SendWr.BYTES, request.id(), buffers);
        SendWr.OPCODE.set(wr, request.opcode().code());
        SendWr.SEND_FLAGS.set(wr, request.flags() | (inline == null ? 0 : SendWr.INLINE_FLAG));
        if (request.opcode().hasImmediate()) {
            SendWr.IMM_DATA.setBigEndian(wr, request.immediate());
        } else {
            SendWr.IMM_DATA.set(wr, request.immediate());
        }
        SendWr.REMOTE_ADDR.set(wr, request.remote().address());
        if (request.opcode().isAtomic()) {
            SendWr.COMPARE_ADD.set(wr, request.operand());
            SendWr.SWAP.set(wr, request.swap());
            SendWr.ATOMIC_RKEY.set(wr, request.remote().key());
        } else {
            SendWr.RDMA_RKEY.set(wr, request.remote().key());
        }
        return wr;
    }

    /** As the header's inline {@code ibv_bind_mw} does it. The provider chooses the key: the one after the window's. */
    private static void bindTypeOne(
            Arena arena, NativeQp qp, SendRequest request, SendRequest.Binding binding, NativeDomain.Window window) {
        MemorySegment bind = Native.struct(arena, MwBind.BYTES);
        MwBind.WR_ID.set(bind, request.id());
        MwBind.SEND_FLAGS.set(bind, request.flags());
        writeBinding(qp, binding, MwBind.BIND_INFO.of(bind));
        if (binding.region() instanceof NativeDomain.Region region && region.domain != window.domain) {
            throw Errno.EPERM.because("the window and the region are in different protection domains");
        }
        long pointer = qp.pointerOf(window);
        Layouts.Fields.MW_RKEY.set(window.fields(), (binding.newKey() & ~0xff) | ((binding.newKey() - 1) & 0xff));
        qp.context.operation("ibv_bind_mw", Layouts.Context.BIND_MW).run(qp.pointer(), pointer, bind.address());
    }

    private static void writeBinding(NativeQp qp, SendRequest.Binding binding, MemorySegment info) {
        BindInfo.MR.set(info, qp.pointerOf(binding.region()));
        BindInfo.ADDR.set(info, binding.address());
        BindInfo.LENGTH.set(info, binding.length());
        BindInfo.ACCESS_FLAGS.set(info, binding.accessFlags());
    }

    /** One block: the request, its scatter list, and last the pointer through which a bad request is returned. */
    private static MemorySegment start(Arena arena, int bytes, long id, List<Sge> buffers) {
        MemorySegment wr = Native.struct(arena, bytes + (long) buffers.size() * SgEntry.BYTES + Long.BYTES);
        Wr.WR_ID.set(wr, id);
        Wr.SG_LIST.set(wr, wr.address() + bytes);
        Wr.NUM_SGE.set(wr, buffers.size());
        long offset = bytes;
        for (Sge buffer : buffers) {
            MemorySegment entry = wr.asSlice(offset);
            SgEntry.ADDR.set(entry, buffer.address());
            SgEntry.LENGTH.set(entry, buffer.length());
            SgEntry.LKEY.set(entry, buffer.localKey());
            offset += SgEntry.BYTES;
        }
        return wr;
    }

    private static void submit(Native.Function function, Handle queue, MemorySegment wr) {
        function.run(queue.pointer(), wr.address(), wr.address() + wr.byteSize() - Long.BYTES);
    }
}
