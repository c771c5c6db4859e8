package io.fauxbric.verbs.device;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A queue pair's sends, from posting to completion. As on hardware, a slot is free again only once the program has polled
 * the completion of that send or of a later one; so a program that never signals fills the queue.
 */
final class SendQueue {
    /** Polling a completion queue this far frees the slots of this many sends. */
    private record Release(long polled, long finished) {}

    final @Nullable Flights flights;

    private final SimQp qp;
    private final SimCq cq;
    private final boolean signalAll;
    private final Deque<Work> waiting = new ArrayDeque<>();
    private final Queue<Release> releases = new ArrayDeque<>();
    private long finished;
    private long freed;

    SendQueue(SimQp qp, SimCq cq, boolean signalAll) {
        this.qp = qp;
        this.cq = cq;
        this.signalAll = signalAll;
        this.flights = qp.context.inspector == null ? null : new Flights(qp, cq, qp.context.inspector);
    }

    void add(SendRequest request) {
        check(request);
        if (room() == 0) {
            throw Errno.ENOMEM.because("the send queue is full until a signalled completion is polled");
        }
        Work work =
                new Work(qp, request, qp.hca.clock.isVirtual() || qp.hca.links.hasDelays() ? qp.hca.clock.nanos() : 0);
        waiting.add(work);
        if (qp.chaos != null) {
            work.notBeforeNanos = qp.hca.clock.nanos() + qp.chaos.startDelayNanos();
        }
        if (flights != null) {
            flights.posted(work);
        }
    }

    /** At least this many more sends fit. Only a queue that is half full looks at how far the program has polled. */
    int room() {
        int capacity = qp.capacity().sendRequests();
        if (2 * used() >= capacity) {
            for (long polled = cq.polled(); !releases.isEmpty() && releases.element().polled <= polled; ) {
                freed = releases.remove().finished;
            }
        }
        return Math.max(0, capacity - used());
    }

    private int used() {
        return (int) (finished - freed) + waiting.size();
    }

    boolean isOpen() {
        QpState state = qp.state();
        return state != QpState.RESET && state != QpState.INIT && state != QpState.RTR;
    }

    /** Whether {@link #check} passes every well-formed request of this kind that is within the queue's sizes. */
    boolean alwaysTakes(Opcode opcode, boolean inline) {
        return qp.hca.offers(qp.type, opcode) && opcode != Opcode.BIND_MW && !(inline && opcode.fetches());
    }

    private void check(SendRequest request) {
        if (!isOpen()) {
            throw Errno.EINVAL.because("a QP in " + qp.state() + " takes no sends");
        }
        // InfiniBand adapters take any opcode, and fail the request when they come to it.
        if (qp.hca.iwarp && !qp.hca.offers(qp.type, request.opcode())) {
            throw Errno.EINVAL.because("this adapter's " + qp.type + " QPs have no " + request.opcode());
        }
        if (request.buffers().size() > qp.capacity().sendSge()) {
            throw Errno.EINVAL.because(
                    "a send here has at most " + qp.capacity().sendSge() + " buffers");
        }
        MemorySegment inline = request.inline();
        if (inline != null
                && (inline.byteSize() > qp.capacity().inlineBytes()
                        || request.opcode().fetches())) {
            throw Errno.EINVAL.because(
                    "only sends and writes of up to " + qp.capacity().inlineBytes() + " bytes can be inline");
        }
        if (qp.type == QpType.UD && request.destination() == null && qp.hca.offers(qp.type, request.opcode())) {
            throw Errno.EINVAL.because("a datagram needs an address handle");
        }
        SendRequest.Binding binding = request.binding();
        if (binding != null && ((SimMw) binding.window()).isRefusedOver((SimMr) binding.region())) {
            throw Errno.EPERM.because("a type 1 window and its region must be in one protection domain");
        }
    }

    void withdraw(int count) {
        for (int i = 0; i < count; i++) {
            // A fault that fired meanwhile may have flushed them.
            if (waiting.pollLast() != null && flights != null) {
                flights.withdrawn();
            }
        }
    }

    @Nullable
    Work head() {
        return waiting.peek();
    }

    /** Ends the oldest send. One that fails completes whether or not it is signalled. */
    void finish(Completion.Status status) {
        Work work = waiting.remove();
        finished++;
        if (flights != null) {
            flights.finished();
        }
        if (status != Completion.Status.SUCCESS) {
            qp.port().counters().add(Counter.REQ_CQE_ERROR, 1);
        } else if (!signalAll && !work.has(SendRequest.SIGNALLED)) {
            return;
        }
        if (cq.add(
                Completion.of(work.request.id(), status, work.opcode().kind(), (int) work.bytes, qp.number()),
                false,
                qp.chaos)) {
            releases.add(new Release(cq.added(), finished));
            if (flights != null) {
                flights.completed();
            }
        } else {
            qp.fail(AsyncEvent.Type.QP_FATAL);
        }
    }

    void clear() {
        waiting.clear();
        releases.clear();
        freed = finished;
        if (flights != null) {
            flights.clear();
        }
    }
}
