package io.fauxbric.verbs.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A send request on its way, which is also the message that the peer's responder sees. */
final class Work {
    final SimQp sender;
    final SendRequest request;
    /** The inline data as it was when posted. */
    final byte @Nullable [] inline;

    final long bytes;
    final long postedNanos;

    /** Its own buffers, once their keys have been checked. */
    List<Span> buffers = List.of();
    /** What the responder has granted to a read or an atomic operation. */
    List<Span> fetched = List.of();

    boolean started;

    /** When {@link Chaos} lets it start; 0 once it may. */
    long notBeforeNanos;
    /** Whether its answer comes only after the last retry has timed out. */
    boolean answeredTooLate;

    int timeouts;
    int rnrNaks;

    Work(SimQp sender, SendRequest request, long postedNanos) {
        MemorySegment data = request.inline();
        this.sender = sender;
        this.request = request;
        this.inline = data == null ? null : data.toArray(JAVA_BYTE);
        this.bytes = data == null ? LocalBuffers.bytes(request.buffers()) : data.byteSize();
        this.postedNanos = postedNanos;
    }

    Opcode opcode() {
        return request.opcode();
    }

    boolean has(int flag) {
        return (request.flags() & flag) != 0;
    }

    /** The sequence numbers that it uses; a read uses one for each packet of the response. */
    int packets(int mtu) {
        return (int) Math.max(1, Math.ceilDiv(bytes, mtu));
    }

    /** The bytes of its request's extension headers. */
    int extensionBytes() {
        int datagram = sender.type == QpType.UD ? 8 : 0;
        return datagram
                + switch (opcode()) {
                    case SEND, LOCAL_INVALIDATE, BIND_MW -> 0;
                    case SEND_WITH_IMMEDIATE, SEND_WITH_INVALIDATE -> 4;
                    case RDMA_WRITE, RDMA_READ -> 16;
                    case RDMA_WRITE_WITH_IMMEDIATE -> 20;
                    case COMPARE_SWAP, FETCH_ADD -> 28;
                };
    }
}
