package io.fauxbric.verbs;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request for a send queue: {@code struct ibv_send_wr}. Start from a factory method.
 *
 * @param inline data that is copied when the request is posted, in place of {@code buffers}
 * @param immediate the immediate value as a number, or the key to invalidate
 * @param operand what a fetch-and-add adds, or what a compare-and-swap expects
 */
public record SendRequest(
        long id,
        Opcode opcode,
        int flags,
        List<Sge> buffers,
        @Nullable MemorySegment inline,
        int immediate,
        RemoteAddress remote,
        long operand,
        long swap,
        @Nullable Destination destination,
        @Nullable Binding binding) {
    public static final int FENCE = 1;
    public static final int SIGNALLED = 2;
    public static final int SOLICITED = 4;

    /** Where a datagram goes. A Q_Key with its top bit set stands for the sender's own. */
    public record Destination(AddressHandle address, int qpNumber, int qkey) {
        public static final int MULTICAST_QP = 0xff_ffff;
    }

    /**
     * What a window is to open.
     *
     * @param newKey for a type 1 window this must be {@link MemoryWindow#nextKey} of its last
     */
    public record Binding(
            MemoryWindow window, int newKey, MemoryRegion region, long address, long length, int accessFlags) {}

    private static SendRequest of(
            long id, Opcode opcode, RemoteAddress remote, long operand, long swap, Sge... buffers) {
        return new SendRequest(id, opcode, 0, List.of(buffers), null, 0, remote, operand, swap, null, null);
    }

    public static SendRequest send(long id, Sge... buffers) {
        return of(id, Opcode.SEND, RemoteAddress.NONE, 0, 0, buffers);
    }

    public static SendRequest write(long id, RemoteAddress to, Sge... buffers) {
        return of(id, Opcode.RDMA_WRITE, to, 0, 0, buffers);
    }

    public static SendRequest read(long id, RemoteAddress from, Sge... buffers) {
        return of(id, Opcode.RDMA_READ, from, 0, 0, buffers);
    }

    public static SendRequest fetchAdd(long id, RemoteAddress at, long amount, Sge old) {
        return of(id, Opcode.FETCH_ADD, at, amount, 0, old);
    }

    public static SendRequest compareSwap(long id, RemoteAddress at, long expected, long replacement, Sge old) {
        return of(id, Opcode.COMPARE_SWAP, at, expected, replacement, old);
    }

    public static SendRequest bind(long id, Binding binding) {
        return new SendRequest(id, Opcode.BIND_MW, 0, List.of(), null, 0, RemoteAddress.NONE, 0, 0, null, binding);
    }

    public static SendRequest invalidate(long id, int key) {
        return send(id).as(Opcode.LOCAL_INVALIDATE, key);
    }

    /** A send or a write that also carries a number, and uses up a receive. */
    public SendRequest withImmediate(int value) {
        return as(
                switch (opcode) {
                    case SEND -> Opcode.SEND_WITH_IMMEDIATE;
                    case RDMA_WRITE -> Opcode.RDMA_WRITE_WITH_IMMEDIATE;
                    default -> throw new IllegalStateException(opcode + " cannot carry an immediate value");
                },
                value);
    }

    /** A send that also invalidates a key of the receiver's. */
    public SendRequest withInvalidate(int key) {
        if (opcode != Opcode.SEND) {
            throw new IllegalStateException(opcode + " cannot invalidate a key");
        }
        return as(Opcode.SEND_WITH_INVALIDATE, key);
    }

    public SendRequest withInline(MemorySegment data) {
        return new SendRequest(
                id, opcode, flags, List.of(), data, immediate, remote, operand, swap, destination, binding);
    }

    public SendRequest to(AddressHandle address, int qpNumber, int qkey) {
        return new SendRequest(
                id,
                opcode,
                flags,
                buffers,
                inline,
                immediate,
                remote,
                operand,
                swap,
                new Destination(address, qpNumber, qkey),
                binding);
    }

    public SendRequest signalled() {
        return withFlag(SIGNALLED);
    }

    public SendRequest solicited() {
        return withFlag(SOLICITED);
    }

    public SendRequest fenced() {
        return withFlag(FENCE);
    }

    private SendRequest withFlag(int flag) {
        return new SendRequest(
                id, opcode, flags | flag, buffers, inline, immediate, remote, operand, swap, destination, binding);
    }

    private SendRequest as(Opcode other, int value) {
        return new SendRequest(id, other, flags, buffers, inline, value, remote, operand, swap, destination, binding);
    }
}
