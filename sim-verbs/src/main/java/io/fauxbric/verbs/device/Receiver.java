package io.fauxbric.verbs.device;

import io.fauxbric.core.Counter;
import io.fauxbric.core.Counters;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.memory.Dma;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A queue pair's supply of receives, from its own queue or a shared one, and their completions. */
final class Receiver {
    private final SimQp qp;
    private final SimCq cq;
    private final @Nullable SimSrq shared;
    private final @Nullable ReceiveQueue own;
    /** The receive that the next message goes into, once it has left its queue. */
    private @Nullable ReceiveRequest current;

    private boolean filling;
    private boolean lastReported;

    Receiver(SimQp qp, SimCq cq, @Nullable SimSrq shared) {
        this.qp = qp;
        this.cq = cq;
        this.shared = shared;
        int requests = qp.capacity().receiveRequests();
        int maxSge = qp.capacity().receiveSge();
        this.own = shared != null
                ? null
                : new ReceiveQueue(qp.allocate(() -> qp.context.door().receives(requests, maxSge)), requests, maxSge);
    }

    Optional<ReceiveStore> ownStore() {
        return Optional.ofNullable(own).map(ReceiveQueue::store);
    }

    void post(ReceiveRequest request) {
        if (own == null || qp.state() == QpState.RESET) {
            throw Errno.EINVAL.because("a QP takes no receives in RESET, or if it uses a shared queue");
        }
        own.post(request);
    }

    /** The receive for the next message, or null if none has been posted. It stays until {@link #complete}. */
    @Nullable
    ReceiveRequest next() {
        if (current == null) {
            current = shared != null
                    ? shared.take()
                    : Objects.requireNonNull(own).store().take();
        }
        return current;
    }

    /** The memory for the first {@code bytes} of a receive, or null if its keys, bounds or rights are wrong. */
    @Nullable
    List<Span> buffers(ReceiveRequest request, long bytes) {
        return LocalBuffers.resolve(
                qp,
                shared != null ? shared.pd : qp.pd,
                request.buffers(),
                bytes,
                Access.LOCAL_WRITE,
                shared != null ? OdpWork.SRQ_RECEIVE : OdpWork.RECEIVE);
    }

    boolean isFilling() {
        return filling;
    }

    /** Copies a message in. The lock may be let go meanwhile, so a flush waits: it would hand back memory in use. */
    Dma.Outcome fill(Work work, List<Span> target, long skip) {
        return fill(work.buffers, target, skip, work.bytes);
    }

    /**
     * As {@link #fill}, for a send. A short one on a connection may travel in its completion, and reach the buffer only
     * when that is polled. Strict mode and chaos need to see the buffer written.
     */
    Dma.Outcome fillReceive(Work work, List<Span> target, long skip) {
        if (work.bytes > qp.hca.completionDataBytes
                || qp.type == QpType.UD
                || work.opcode() == Opcode.SEND_WITH_INVALIDATE
                || target.size() != 1
                || !target.getFirst().pinned()
                || qp.chaos != null
                || qp.context.inspector != null) {
            return fill(work, target, skip);
        }
        byte[] bytes = work.inline;
        if (bytes == null) {
            bytes = new byte[(int) work.bytes];
            Dma.Outcome read = fill(work, SegmentMemory.spans(MemorySegment.ofArray(bytes)), 0);
            if (read != Dma.Outcome.DONE) {
                return read;
            }
        }
        return cq.store().carry(target.getFirst().address(), bytes)
                ? Dma.Outcome.DONE
                : fill(SegmentMemory.spans(MemorySegment.ofArray(bytes)), target, 0, work.bytes);
    }

    /** Copies in only the first bytes of a message. */
    void fillStart(Work work, List<Span> target, long bytes) {
        List<Span> start = new ArrayList<>();
        long left = bytes;
        for (Span span : work.buffers) {
            start.add(new Span(span.memory(), span.address(), Math.min(left, span.bytes()), span.pinned()));
            left -= start.getLast().bytes();
        }
        fill(start, target, 0, bytes);
    }

    private Dma.Outcome fill(List<Span> source, List<Span> target, long skip, long bytes) {
        filling = true;
        try {
            // A connection has one sender, so other cores can go on with other queue pairs meanwhile.
            return qp.type != QpType.UD && bytes > qp.hca.completionDataBytes && !qp.hca.clock.isVirtual()
                    ? Dma.copyUnlocked(qp.hca.lock, source, target, skip)
                    : Dma.copy(qp.hca.lock, source, target, skip, bytes);
        } finally {
            filling = false;
        }
    }

    void complete(Completion completion, boolean solicited) {
        current = null;
        if (!cq.add(completion, solicited, qp.chaos)) {
            qp.fail(AsyncEvent.Type.QP_FATAL);
        }
    }

    void completeWithError(ReceiveRequest request, Completion.Status status) {
        if (qp.get(QpAttribute.PORT) != 0) {
            Counters counters = qp.port().counters();
            counters.add(Counter.RESP_CQE_ERROR, 1);
            counters.add(Counter.RESP_CQE_FLUSH_ERROR, status == Completion.Status.FLUSHED ? 1 : 0);
            counters.add(Counter.RESP_LOCAL_LENGTH_ERROR, status == Completion.Status.LOCAL_LENGTH_ERROR ? 1 : 0);
        }
        complete(Completion.of(request.id(), status, Completion.Kind.RECEIVE, 0, qp.number()), false);
    }

    /** In the error state, flushes every receive. Those of a shared queue stay for its other queue pairs. */
    void flushIfFailed() {
        if (qp.state() != QpState.ERROR || filling) {
            return;
        }
        if (own != null) {
            own.store().watch(true);
        }
        for (ReceiveRequest request; (request = own != null ? next() : current) != null; ) {
            completeWithError(request, Completion.Status.FLUSHED);
        }
        if (shared != null && !lastReported) {
            lastReported = true;
            qp.report(AsyncEvent.Type.QP_LAST_WQE_REACHED);
        }
    }

    void reset() {
        cq.store().withdrawCarried(qp.number());
        current = null;
        lastReported = false;
        if (own != null) {
            own.store().watch(false);
            for (int left = own.store().size(); left > 0; left--) {
                own.store().take();
            }
        }
    }
}
