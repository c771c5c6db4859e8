package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Route;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.memory.Dma;
import io.fauxbric.core.memory.Span;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a queue pair's sends, in order and one at a time, which also satisfies every fence. A message crosses the
 * fabric whole. A retry timer starts only when the model has dropped something, so a pause of the host is never a fault.
 */
final class Requester {
    static final int PSN_MASK = 0xff_ffff;

    private static final long TIMEOUT_UNIT_NANOS = 4096;
    private static final int RETRY_FOR_EVER = 7;
    private static final int AETH_BYTES = 4;
    /** From the doorbell to the wire and from the wire to memory, about as on ConnectX. */
    private static final long ADAPTER_NANOS = 700;

    /** The RNR NAK timer's encoding in microseconds, from {@code ibv_modify_qp(3)}. */
    private static final int[] RNR_MICROS = {
        655_360, 10, 20, 30, 40, 60, 80, 120, 160, 240, 320, 480, 640, 960, 1280, 1920, 2560, 3840, 5120, 7680, 10_240,
        15_360, 20_480, 30_720, 40_960, 61_440, 81_920, 122_880, 163_840, 245_760, 327_680, 491_520
    };

    final SendQueue queue;
    int psn;
    boolean reportDrained;

    private final SimQp qp;
    private final Clock clock;
    private final Runnable resume = this::resume;
    private boolean running;
    private boolean waiting;
    private Clock.@Nullable Timer timer;
    private @Nullable SimQp lastPeer;

    Requester(SimQp qp, SendQueue queue) {
        this.qp = qp;
        this.queue = queue;
        this.clock = qp.hca.clock;
    }

    boolean isUnderWay() {
        Work head = queue.head();
        return head != null && head.started;
    }

    void reset() {
        stopWaiting();
        queue.clear();
        psn = 0;
        reportDrained = false;
    }

    /** Does all that the state allows now. Calling it from within itself, or during its copy, is left to the outer call. */
    void run() {
        if (running) {
            return;
        }
        running = true;
        try {
            for (Work work = queue.head(); work != null && step(work); ) {
                work = queue.head();
            }
        } finally {
            running = false;
        }
        if (reportDrained && qp.state() == QpState.SQD && !isUnderWay()) {
            reportDrained = false;
            qp.report(AsyncEvent.Type.SQ_DRAINED);
        }
    }

    private boolean step(Work work) {
        QpState state = qp.state();
        if (state == QpState.ERROR || state == QpState.SQE) {
            stopWaiting();
            count(Counter.REQ_CQE_FLUSH_ERROR);
            queue.finish(Status.FLUSHED);
            return true;
        }
        if (waiting || (state == QpState.SQD && !work.started)) {
            return false;
        }
        if (work.notBeforeNanos != 0 && holdBack(work)) {
            return false;
        }
        Status status = execute(work);
        if (status != null) {
            queue.finish(status);
            if (status != Status.SUCCESS) {
                qp.sendFailed();
            }
        }
        return true;
    }

    /** Returns how the work ended, or null if it is to be tried again. */
    private @Nullable Status execute(Work work) {
        Status forced = work.started ? null : qp.hca.calls.verdict(DeviceFaults.Queue.SEND);
        if (forced != null) {
            return forced;
        }
        SendRequest request = work.request;
        if (!qp.hca.offers(qp.type, work.opcode())) {
            return Status.LOCAL_QP_OPERATION_ERROR;
        }
        if (work.opcode() == Opcode.BIND_MW) {
            SendRequest.Binding binding = request.binding();
            return binding != null && ((SimMw) binding.window()).bind(qp, (SimMr) binding.region(), binding)
                    ? Status.SUCCESS
                    : Status.MW_BIND_ERROR;
        }
        if (work.opcode() == Opcode.LOCAL_INVALIDATE) {
            return qp.hca.keys().get(request.immediate()) instanceof SimMw window && window.invalidate(qp)
                    ? Status.SUCCESS
                    : Status.MW_BIND_ERROR;
        }
        SendRequest.Destination destination = qp.type == QpType.UD ? request.destination() : null;
        if (destination != null && ((SimAh) destination.address()).pd != qp.pd) {
            return Status.LOCAL_QP_OPERATION_ERROR;
        }
        Path path = destination != null ? ((SimAh) destination.address()).path : qp.path();
        if (!work.started) {
            work.started = true;
            path.inPartition(qp.pkey());
            if (qp.hca.links.hasDelays() ? linger(work, path) : clock.isVirtual() && fly(work, path, 0)) {
                return null;
            }
        }
        long longest = destination != null ? qp.port().activeMtu() : qp.hca.maxMessageBytes;
        if (work.bytes > longest || (work.opcode().isAtomic() && work.bytes != Long.BYTES)) {
            return Status.LOCAL_LENGTH_ERROR;
        }
        if (!work.opcode().fetches() && !resolveBuffers(work, null)) {
            return Status.LOCAL_PROTECTION_ERROR;
        }
        return destination != null ? sendDatagram(work, path, destination) : sendConnected(work, path);
    }

    /** Lets virtual time pass for the message and its acknowledgement. Sends that were posted together overlap in flight. */
    private boolean fly(Work work, Path path, long delayNanos) {
        Route route = path.route();
        long arrival = Math.max(clock.nanos(), work.postedNanos + delayNanos + ADAPTER_NANOS + 2 * route.latencyNanos())
                + route.serializationNanos(path.wireBytes(work.packets(path.port.activeMtu()), work.bytes));
        if (arrival > clock.nanos()) {
            waitFor(arrival - clock.nanos(), resume);
        }
        return waiting;
    }

    private boolean holdBack(Work work) {
        long nanos = work.notBeforeNanos - clock.nanos();
        work.notBeforeNanos = 0;
        if (nanos > 0) {
            waitFor(nanos, resume);
        }
        return waiting;
    }

    /** Holds a message that crosses a slow link. */
    private boolean linger(Work work, Path path) {
        long delay = qp.hca.links.delayNanos(path.route());
        int timeout = qp.get(QpAttribute.TIMEOUT);
        work.answeredTooLate =
                timeout != 0 && 2 * delay > (TIMEOUT_UNIT_NANOS << timeout) * (qp.get(QpAttribute.RETRY_COUNT) + 1);
        return (delay > 0 || clock.isVirtual()) && fly(work, path, delay);
    }

    private boolean resolveBuffers(Work work, @Nullable Access needed) {
        List<Span> spans = work.inline != null
                ? SegmentMemory.spans(MemorySegment.ofArray(work.inline))
                : LocalBuffers.resolve(
                        qp, qp.pd, work.request.buffers(), work.bytes, needed, OdpWork.local(work.opcode()));
        work.buffers = spans != null ? spans : List.of();
        return spans != null;
    }

    private Status sendDatagram(Work work, Path path, SendRequest.Destination destination) {
        path.inPartition(qp.pkey());
        int qkey = destination.qkey() < 0 ? qp.get(QpAttribute.QKEY) : destination.qkey();
        psn = (psn + 1) & PSN_MASK;
        long payload = work.bytes + work.extensionBytes();
        Answer answer = Answer.SILENCE;
        if (qp.chaos != null && qp.chaos.losesDatagram()) {
            path.traced(null, 1, path.wireBytes(1, payload));
        } else if (!path.isMulticast()) {
            AdapterPort port = path.send(1, payload, false);
            SimQp peer = port == null || work.bytes > path.route().mtu()
                    ? null
                    : peer(port, destination.qpNumber() & PSN_MASK);
            answer = peer == null || port == null ? answer : peer.responder.receiveDatagram(work, path, port, qkey);
        } else if (destination.qpNumber() == SendRequest.Destination.MULTICAST_QP) {
            for (SimQp member : qp.hca.verbs().multicast().send(path, payload)) {
                answer = answer == Answer.SENDER_FAULT
                        ? answer
                        : member.responder.receiveDatagram(work, path, member.port(), qkey);
            }
        }
        return answer == Answer.SENDER_FAULT ? Status.LOCAL_PROTECTION_ERROR : Status.SUCCESS;
    }

    private @Nullable Status sendConnected(Work work, Path path) {
        int mtu = qp.pathMtu();
        int packets = work.packets(mtu);
        boolean fetches = work.opcode().fetches();
        AdapterPort port = path.inPartition(qp.pkey())
                .send(fetches ? 1 : packets, work.extensionBytes() + (fetches ? 0 : work.bytes), qp.type == QpType.RC);
        boolean fits = Math.min(mtu, work.bytes) <= Math.min(path.route().mtu(), path.port.activeMtu());
        SimQp peer = port == null || !fits ? null : peer(port, qp.get(QpAttribute.DEST_QP));
        Answer answer = peer == null || port == null
                ? Answer.SILENCE
                : peer.responder.receiveConnected(work, path, port, psn, mtu);
        if (answer == Answer.SENDER_FAULT) {
            return Status.LOCAL_PROTECTION_ERROR;
        }
        Status status = qp.type == QpType.UC
                ? Status.SUCCESS
                : peer != null && answer != Answer.SILENCE && returns(work, peer, answer, packets)
                        ? conclude(work, peer, answer)
                        : timeOut(work);
        if (status == Status.SUCCESS) {
            psn = (psn + packets) & PSN_MASK;
        }
        return status;
    }

    /** Sends the peer's answer back along the peer's own path, and says whether it arrives here. */
    private boolean returns(Work work, SimQp peer, Answer answer, int packets) {
        boolean data = answer == Answer.ACK && work.opcode().fetches();
        // Of a long response, the first packet and the last have the header.
        long payload = data ? Math.min(packets, 2) * (long) AETH_BYTES + work.bytes : AETH_BYTES;
        return peer.path().inPartition(peer.pkey()).send(data ? packets : 1, payload, true) == qp.port()
                && peer.get(QpAttribute.DEST_QP) == qp.number();
    }

    private @Nullable Status conclude(Work work, SimQp peer, Answer answer) {
        if (work.answeredTooLate) {
            return counted(Counter.REQ_TRANSPORT_RETRIES_EXCEEDED, Status.RETRY_EXCEEDED);
        }
        return switch (answer) {
            case ACK -> work.opcode().fetches() ? fetch(work, peer) : Status.SUCCESS;
            case RECEIVER_NOT_READY -> waitForReceiver(work, peer);
            case INVALID_REQUEST -> counted(Counter.REQ_REMOTE_INVALID_REQUEST, Status.REMOTE_INVALID_REQUEST);
            case ACCESS_ERROR -> counted(Counter.REQ_REMOTE_ACCESS_ERRORS, Status.REMOTE_ACCESS_ERROR);
            case OPERATION_ERROR -> Status.REMOTE_OPERATION_ERROR;
            case SILENCE, SENDER_FAULT -> throw new AssertionError(answer + " is not sent back");
        };
    }

    private @Nullable Status fetch(Work work, SimQp peer) {
        // iWARP's read response is a write to the requester's buffer, and needs that right.
        if (!resolveBuffers(
                work, qp.hca.iwarp && work.opcode() == Opcode.RDMA_READ ? Access.REMOTE_WRITE : Access.LOCAL_WRITE)) {
            return Status.LOCAL_PROTECTION_ERROR;
        }
        return switch (Dma.copy(qp.hca.lock, work.fetched, work.buffers, 0, work.bytes)) {
            case DONE -> Status.SUCCESS;
            case TARGET_FAULT -> Status.LOCAL_PROTECTION_ERROR;
            case SOURCE_FAULT -> conclude(work, peer, peer.responder.refuse(Answer.ACCESS_ERROR));
            case GONE -> timeOut(work);
        };
    }

    private @Nullable Status waitForReceiver(Work work, SimQp peer) {
        count(Counter.RNR_NAK_RETRY_ERR);
        int retries = qp.get(QpAttribute.RNR_RETRY);
        if (retries != RETRY_FOR_EVER && work.rnrNaks++ >= retries) {
            return counted(Counter.REQ_RNR_RETRIES_EXCEEDED, Status.RNR_RETRY_EXCEEDED);
        }
        work.timeouts = 0;
        waitFor(RNR_MICROS[peer.get(QpAttribute.MIN_RNR_TIMER)] * 1000L, resume);
        return null;
    }

    private @Nullable Status timeOut(Work work) {
        int timeout = qp.get(QpAttribute.TIMEOUT);
        waiting = true;
        if (timeout != 0) {
            waitFor(TIMEOUT_UNIT_NANOS << timeout, () -> timedOut(work));
        }
        return null;
    }

    private void timedOut(Work work) {
        count(Counter.LOCAL_ACK_TIMEOUT_ERR);
        if (work.timeouts++ >= qp.get(QpAttribute.RETRY_COUNT)) {
            Path alternate = qp.armedPath();
            if (alternate == null) {
                stopWaiting();
                queue.finish(counted(Counter.REQ_TRANSPORT_RETRIES_EXCEEDED, Status.RETRY_EXCEEDED));
                qp.sendFailed();
                return;
            }
            work.timeouts = 0;
            qp.migrate(alternate);
        }
        resume();
    }

    private @Nullable SimQp peer(AdapterPort port, int number) {
        SimQp peer = lastPeer;
        if (peer == null || peer.number() != number || peer.hca.adapter() != port.device() || peer.isClosed()) {
            peer = qp.hca.verbs().device(port.device()).findQp(number).orElse(null);
            lastPeer = peer;
        }
        if (queue.flights != null && peer != null) {
            queue.flights.arrivesAt(peer);
        }
        return peer;
    }

    private void waitFor(long nanos, Runnable then) {
        waiting = true;
        timer = clock.schedule(nanos, then);
    }

    private void resume() {
        waiting = false;
        timer = null;
        run();
    }

    private void stopWaiting() {
        waiting = false;
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private Status counted(Counter counter, Status status) {
        count(counter);
        return status;
    }

    private void count(Counter counter) {
        qp.port().counters().add(counter, 1);
    }
}
