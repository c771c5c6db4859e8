package io.fauxbric.checks.libibverbs;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** {@code ibv_cq}, with a completion channel of its own. */
final class NativeCq extends Handle implements CompletionQueue {
    private static final long SPIN_NANOS = 200_000;

    private final Channel channel;

    private NativeCq(NativeContext context, long pointer, Channel channel) {
        super(context, pointer, context.function("ibv_destroy_cq"));
        this.channel = channel;
    }

    static NativeCq create(NativeContext context, int entries) {
        Channel channel = new Channel(context);
        try {
            long cq = context.function("ibv_create_cq").create(context.pointer(), entries, 0, channel.pointer(), 0);
            return new NativeCq(context, cq, channel);
        } catch (ErrnoException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public int capacity() {
        return Layouts.Fields.CQ_CQE.get(fields());
    }

    @Override
    public Optional<Completion> poll() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment wc = Native.struct(arena, Layouts.Wc.BYTES);
            int found = (int)
                    context.operation("ibv_poll_cq", Layouts.Context.POLL_CQ).call(pointer(), 1, wc.address());
            if (found < 0) {
                throw Errno.EIO.because("ibv_poll_cq returned " + found);
            }
            return found == 0 ? Optional.empty() : Optional.of(Codes.completion(wc));
        }
    }

    @Override
    public Optional<Completion> await(Duration limit) {
        long start = System.nanoTime();
        while (true) {
            long waited = System.nanoTime() - start;
            Optional<Completion> completion = poll();
            if (completion.isPresent() || waited >= limit.toNanos()) {
                return completion;
            }
            if (waited > SPIN_NANOS) {
                LockSupport.parkNanos(SPIN_NANOS);
            }
        }
    }

    @Override
    public void arm(boolean solicitedOnly) {
        context.operation("ibv_req_notify_cq", Layouts.Context.REQ_NOTIFY_CQ).run(pointer(), solicitedOnly ? 1 : 0);
    }

    @Override
    public boolean awaitNotification(Duration limit) {
        if (!Native.awaitReadable(context.function("poll"), Layouts.Fields.CHANNEL_FD.get(channel.fields()), limit)) {
            return false;
        }
        try (Arena arena = Arena.ofConfined()) {
            long cqAndContext = Native.struct(arena, 2 * Long.BYTES).address();
            context.function("ibv_get_cq_event").run(channel.pointer(), cqAndContext, cqAndContext + Long.BYTES);
        }
        context.function("ibv_ack_cq_events").call(pointer(), 1);
        return true;
    }

    @Override
    public void resize(int entries) {
        context.function("ibv_resize_cq").run(pointer(), entries);
    }

    @Override
    public void close() {
        super.close();
        channel.close();
    }

    private static final class Channel extends Handle {
        Channel(NativeContext context) {
            super(
                    context,
                    context.function("ibv_create_comp_channel").create(context.pointer()),
                    context.function("ibv_destroy_comp_channel"));
        }
    }
}
