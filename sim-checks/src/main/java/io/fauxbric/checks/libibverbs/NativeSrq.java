package io.fauxbric.checks.libibverbs;

import io.fauxbric.checks.libibverbs.Layouts.SrqAttr;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** {@code ibv_srq}. */
final class NativeSrq extends Handle implements SharedReceiveQueue {
    private final int capacity;

    NativeSrq(NativeContext context, long pointer, int capacity) {
        super(context, pointer, context.function("ibv_destroy_srq"));
        this.capacity = capacity;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public void post(ReceiveRequest request) {
        Requests.post(context.operation("ibv_post_srq_recv", Layouts.Context.POST_SRQ_RECV), this, request);
    }

    @Override
    public void arm(int limit) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, SrqAttr.BYTES);
            SrqAttr.LIMIT.set(attr, limit);
            context.function("ibv_modify_srq").run(pointer(), attr.address(), SrqAttr.LIMIT_MASK);
        }
    }

    @Override
    public int limit() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, SrqAttr.BYTES);
            context.function("ibv_query_srq").run(pointer(), attr.address());
            return SrqAttr.LIMIT.get(attr);
        }
    }
}
