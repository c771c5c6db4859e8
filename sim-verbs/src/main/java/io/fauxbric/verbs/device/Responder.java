package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.memory.Dma;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and carries out the messages that reach a queue pair. */
final class Responder {
    private static final int PSN_WINDOW = 1 << 23;
    private static final int UDP_OVER_IPV6 = 0b1001;
    private static final int UDP_OVER_IPV4 = 0b1010;

    final Receiver receiver;
    int expectedPsn;

    private final SimQp qp;
    private boolean established;
    /** The last atomic operation's answer, which a retry gets again without the operation being repeated. */
    private int atomicPsn = -1;

    private List<Span> atomicResult = List.of();

    Responder(SimQp qp, Receiver receiver) {
        this.qp = qp;
        this.receiver = receiver;
    }

    void reset() {
        receiver.reset();
        expectedPsn = 0;
        established = false;
        atomicPsn = -1;
    }

    boolean isListening() {
        QpState state = qp.state();
        return state != QpState.RESET && state != QpState.INIT && state != QpState.ERROR;
    }

    Answer receiveDatagram(Work work, Path from, AdapterPort port, int qkey) {
        if (!isListening() || qp.type != QpType.UD || !admits(work, port)) {
            return Answer.SILENCE;
        }
        if (qkey != qp.get(QpAttribute.QKEY)) {
            count(Counter.QKEY_VIOLATIONS);
            return Answer.SILENCE;
        }
        return receiveSend(work, from);
    }

    Answer receiveConnected(Work work, Path from, AdapterPort port, int psn, int senderMtu) {
        if (!isListening() || qp.type != work.sender.type || receiver.isFilling()) {
            return Answer.SILENCE;
        }
        Path alternate = qp.armedPath();
        if (alternate != null
                && alternate.port == port
                && alternate.leadsBackAlong(from)
                && !(qp.path().port == port && qp.path().leadsBackAlong(from))) {
            qp.migrate(alternate);
        }
        if (!admits(work, port) || !qp.path().leadsBackAlong(from)) {
            return Answer.SILENCE;
        }
        if (qp.state() == QpState.RTR && !established) {
            established = true;
            qp.report(AsyncEvent.Type.COMM_EST);
        }
        int packets = work.packets(senderMtu);
        int ahead = (psn - expectedPsn) & Requester.PSN_MASK;
        if (qp.type == QpType.RC && ahead != 0) {
            return ahead < PSN_WINDOW ? outOfSequence() : duplicate(work, psn);
        }
        // Every packet but the last must be exactly one MTU long.
        boolean cutRight = senderMtu == qp.pathMtu() || work.bytes <= Math.min(senderMtu, qp.pathMtu());
        Answer answer = cutRight ? execute(work, from, psn) : refuse(Answer.INVALID_REQUEST);
        if (answer == Answer.ACK || qp.type == QpType.UC) {
            expectedPsn = (psn + packets) & Requester.PSN_MASK;
        }
        receiver.flushIfFailed();
        return answer;
    }

    private boolean admits(Work work, AdapterPort port) {
        if (port != qp.port()) {
            return false;
        }
        boolean match = qp.hca.iwarp || PKeys.match(qp.pkey(), work.sender.pkey());
        if (!match) {
            count(Counter.PKEY_VIOLATIONS);
        }
        return match;
    }

    /** The sequence NAK names a number that the requester has not got outstanding, so it ignores it and times out. */
    private Answer outOfSequence() {
        count(Counter.OUT_OF_SEQUENCE);
        return Answer.SILENCE;
    }

    private Answer duplicate(Work work, int psn) {
        count(Counter.DUPLICATE_REQUEST);
        if (work.opcode().isAtomic()) {
            work.fetched = atomicResult;
            return psn == atomicPsn ? Answer.ACK : Answer.SILENCE;
        }
        return work.opcode() == Opcode.RDMA_READ ? read(work) : Answer.ACK;
    }

    private Answer execute(Work work, Path from, int psn) {
        return switch (work.opcode().kind()) {
            case RDMA_WRITE -> write(work, from);
            case RDMA_READ -> read(work);
            case COMPARE_SWAP, FETCH_ADD -> atomic(work, psn);
            default -> receiveSend(work, from);
        };
    }

    private Answer receiveSend(Work work, Path from) {
        ReceiveRequest request = receiver.next();
        if (request == null) {
            return notReady();
        }
        Status forced = qp.hca.calls.verdict(DeviceFaults.Queue.RECEIVE);
        if (forced != null) {
            return failReceive(request, forced, Answer.OPERATION_ERROR);
        }
        int skip = qp.type == QpType.UD ? GlobalHeader.BYTES : 0;
        if (skip + work.bytes > LocalBuffers.bytes(request.buffers())) {
            // A datagram that is too long is dropped, and leaves the receive for the next (responder class D).
            return qp.type == QpType.UD
                    ? Answer.SILENCE
                    : failReceive(request, Status.LOCAL_LENGTH_ERROR, Answer.INVALID_REQUEST);
        }
        List<Span> buffers = receiver.buffers(request, skip + work.bytes);
        Dma.Outcome outcome = buffers == null ? Dma.Outcome.TARGET_FAULT : receiver.fillReceive(work, buffers, skip);
        if (outcome == Dma.Outcome.TARGET_FAULT || buffers == null) {
            return failReceive(request, Status.LOCAL_PROTECTION_ERROR, Answer.OPERATION_ERROR);
        }
        if (outcome != Dma.Outcome.DONE) {
            return outcome == Dma.Outcome.GONE ? Answer.SILENCE : Answer.SENDER_FAULT;
        }
        if (work.opcode() == Opcode.SEND_WITH_INVALIDATE
                && !(qp.hca.keys().get(work.request.immediate()) instanceof SimMw window && window.invalidate(qp))) {
            // The specification has no NAK for this (responder class J), so an InfiniBand requester times out.
            return failReceive(request, Status.MW_BIND_ERROR, qp.hca.iwarp ? Answer.ACCESS_ERROR : Answer.SILENCE);
        }
        if (skip > 0 && from.source != null) {
            int transportBytes = Path.BTH_AND_ICRC + work.extensionBytes() + (int) ((work.bytes + 3) & ~3);
            Dma.copy(
                    qp.hca.lock,
                    SegmentMemory.spans(
                            GlobalHeader.of(from.source, from.address.global().orElseThrow(), transportBytes)),
                    buffers,
                    0,
                    skip);
        }
        return completeReceive(request, Completion.Kind.RECEIVE, work, from, skip);
    }

    private Answer write(Work work, Path from) {
        if (!Access.REMOTE_WRITE.in(qp.get(QpAttribute.ACCESS_FLAGS))) {
            return refuse(Answer.INVALID_REQUEST);
        }
        List<Span> target = remoteMemory(work, Access.REMOTE_WRITE);
        // The key comes with the first packet, and the immediate value, which needs a receive, with the last.
        long beforeLast = (long) (work.packets(qp.pathMtu()) - 1) * qp.pathMtu();
        if (target == null && (beforeLast > 0 || !work.opcode().hasImmediate())) {
            return refuse(Answer.ACCESS_ERROR);
        }
        ReceiveRequest request = work.opcode().hasImmediate() ? receiver.next() : null;
        if (work.opcode().hasImmediate() && request == null) {
            if (target != null && beforeLast > 0) {
                receiver.fillStart(work, target, beforeLast);
            }
            return notReady();
        }
        if (target == null) {
            return request != null && qp.type == QpType.RC ? denyImmediate(request) : Answer.SILENCE;
        }
        Status forced = request == null ? null : qp.hca.calls.verdict(DeviceFaults.Queue.RECEIVE);
        if (request != null && forced != null) {
            return failReceive(request, forced, Answer.OPERATION_ERROR);
        }
        count(Counter.RX_WRITE_REQUESTS);
        return switch (receiver.fill(work, target, 0)) {
            case DONE ->
                request == null
                        ? Answer.ACK
                        : completeReceive(request, Completion.Kind.RECEIVE_RDMA_WITH_IMMEDIATE, work, from, 0);
            case SOURCE_FAULT -> Answer.SENDER_FAULT;
            case TARGET_FAULT -> refuse(Answer.ACCESS_ERROR);
            case GONE -> Answer.SILENCE;
        };
    }

    private Answer denyImmediate(ReceiveRequest request) {
        count(Counter.RESP_REMOTE_ACCESS_ERRORS);
        return failReceive(request, Status.LOCAL_ACCESS_ERROR, Answer.ACCESS_ERROR);
    }

    private Answer read(Work work) {
        if (!serves(Access.REMOTE_READ)) {
            return refuse(Answer.INVALID_REQUEST);
        }
        List<Span> source = remoteMemory(work, Access.REMOTE_READ);
        if (source == null) {
            return refuse(Answer.ACCESS_ERROR);
        }
        count(Counter.RX_READ_REQUESTS);
        work.fetched = source;
        return Answer.ACK;
    }

    /** Atomic among the adapter's own operations, which is what {@code IBV_ATOMIC_HCA} promises: the lock is held throughout. */
    private Answer atomic(Work work, int psn) {
        if (!serves(Access.REMOTE_ATOMIC)
                || !qp.hca.get(Attributes.ATOMICS)
                || work.request.remote().address() % Long.BYTES != 0) {
            return refuse(Answer.INVALID_REQUEST);
        }
        List<Span> word = remoteMemory(work, Access.REMOTE_ATOMIC);
        long[] old = new long[1];
        List<Span> result = SegmentMemory.spans(MemorySegment.ofArray(old));
        Dma.Outcome outcome =
                word == null ? Dma.Outcome.SOURCE_FAULT : Dma.copy(qp.hca.lock, word, result, 0, Long.BYTES);
        if (word == null || outcome != Dma.Outcome.DONE) {
            return outcome == Dma.Outcome.GONE ? Answer.SILENCE : refuse(Answer.ACCESS_ERROR);
        }
        boolean adds = work.opcode() == Opcode.FETCH_ADD;
        if (adds || old[0] == work.request.operand()) {
            long[] changed = {adds ? old[0] + work.request.operand() : work.request.swap()};
            Dma.copy(qp.hca.lock, SegmentMemory.spans(MemorySegment.ofArray(changed)), word, 0, Long.BYTES);
        }
        count(Counter.RX_ATOMIC_REQUESTS);
        atomicPsn = psn;
        atomicResult = result;
        work.fetched = result;
        return Answer.ACK;
    }

    /** Reads and atomics need both the right and room to remember them. */
    private boolean serves(Access access) {
        return access.in(qp.get(QpAttribute.ACCESS_FLAGS)) && qp.get(QpAttribute.MAX_DEST_RD_ATOMIC) > 0;
    }

    /** The key of an empty transfer is not checked. */
    private @Nullable List<Span> remoteMemory(Work work, Access access) {
        if (work.bytes == 0) {
            return List.of();
        }
        RemoteAddress remote = work.request.remote();
        Keyed memory = qp.hca.keys().get(remote.key());
        Span span = memory == null ? null : memory.remoteSpan(qp, remote.address(), work.bytes, access);
        return span == null ? null : List.of(span);
    }

    private Answer completeReceive(ReceiveRequest request, Completion.Kind kind, Work work, Path from, int skip) {
        boolean invalidates = work.opcode() == Opcode.SEND_WITH_INVALIDATE;
        int flags = (work.opcode().hasImmediate() ? Completion.WITH_IMMEDIATE : 0)
                | (invalidates ? Completion.WITH_INVALIDATE : 0)
                | (skip > 0 && from.source != null ? Completion.WITH_GRH : 0);
        receiver.complete(
                new Completion(
                        request.id(),
                        Status.SUCCESS,
                        kind,
                        (int) (skip + work.bytes),
                        qp.number(),
                        flags,
                        work.opcode().hasImmediate() || invalidates ? work.request.immediate() : 0,
                        work.sender.number(),
                        from.sourceLid(),
                        serviceLevel(from),
                        from.address.lid() & ((1 << qp.port().lmc()) - 1),
                        qp.get(QpAttribute.PKEY_INDEX)),
                work.has(SendRequest.SOLICITED));
        return Answer.ACK;
    }

    private int serviceLevel(Path from) {
        GidTable.Entry source = from.source;
        if (source == null || source.type() == GidType.IB || !qp.hca.packetTypeInSl) {
            return from.address.serviceLevel();
        }
        return source.type() == GidType.ROCE_V1 ? 0 : source.gid().isIpv4() ? UDP_OVER_IPV4 : UDP_OVER_IPV6;
    }

    /** iWARP cannot ask the sender to wait: a message with no receive ends the connection. */
    private Answer notReady() {
        count(Counter.OUT_OF_BUFFER);
        if (qp.hca.iwarp) {
            qp.fail(AsyncEvent.Type.QP_FATAL);
            return Answer.OPERATION_ERROR;
        }
        return Answer.RECEIVER_NOT_READY;
    }

    private Answer failReceive(ReceiveRequest request, Status status, Answer answer) {
        receiver.completeWithError(request, status);
        qp.fail();
        return answer;
    }

    /** Turns a request down. A reliable queue pair fails with it; an unreliable one only drops it. */
    Answer refuse(Answer why) {
        if (qp.type != QpType.RC) {
            return Answer.SILENCE;
        }
        if (why == Answer.ACCESS_ERROR) {
            count(Counter.RESP_REMOTE_ACCESS_ERRORS);
        }
        qp.fail(why == Answer.ACCESS_ERROR ? AsyncEvent.Type.QP_ACCESS_ERR : AsyncEvent.Type.QP_REQ_ERR);
        return why;
    }

    private void count(Counter counter) {
        qp.port().counters().add(counter, 1);
    }
}
