package io.fauxbric.verbs;

import io.fauxbric.core.base.Errno;
import java.util.List;

/** What a send request does: {@code enum ibv_wr_opcode}. */
public enum Opcode {
    RDMA_WRITE(0, Completion.Kind.RDMA_WRITE),
    RDMA_WRITE_WITH_IMMEDIATE(1, Completion.Kind.RDMA_WRITE),
    SEND(2, Completion.Kind.SEND),
    SEND_WITH_IMMEDIATE(3, Completion.Kind.SEND),
    RDMA_READ(4, Completion.Kind.RDMA_READ),
    COMPARE_SWAP(5, Completion.Kind.COMPARE_SWAP),
    FETCH_ADD(6, Completion.Kind.FETCH_ADD),
    LOCAL_INVALIDATE(7, Completion.Kind.LOCAL_INVALIDATE),
    BIND_MW(8, Completion.Kind.BIND_MW),
    SEND_WITH_INVALIDATE(9, Completion.Kind.SEND);

    private static final List<Opcode> BY_CODE = List.of(values());

    private final int code;
    private final Completion.Kind kind;

    Opcode(int code, Completion.Kind kind) {
        this.code = code;
        this.kind = kind;
    }

    public static Opcode of(int code) {
        if (code < 0 || code >= BY_CODE.size()) {
            throw Errno.EINVAL.because("the adapter has no opcode " + code);
        }
        return BY_CODE.get(code);
    }

    public int code() {
        return code;
    }

    /** What its completion says. */
    public Completion.Kind kind() {
        return kind;
    }

    public boolean hasImmediate() {
        return this == SEND_WITH_IMMEDIATE || this == RDMA_WRITE_WITH_IMMEDIATE;
    }

    public boolean isAtomic() {
        return this == COMPARE_SWAP || this == FETCH_ADD;
    }

    /** Whether data comes back into the request's buffers. */
    public boolean fetches() {
        return this == RDMA_READ || isAtomic();
    }
}
