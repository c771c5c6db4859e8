package io.fauxbric.verbs;

/**
 * A finished work request: {@code struct ibv_wc}. Unless it succeeded, only the id, status and QP number have meaning.
 *
 * @param immediate the immediate value as a number, or the key that was invalidated; see the flags
 */
public record Completion(
        long id,
        Status status,
        Kind kind,
        int bytes,
        int qpNumber,
        int flags,
        int immediate,
        int sourceQp,
        int sourceLid,
        int serviceLevel,
        int pathBits,
        int pkeyIndex) {
    public static final int WITH_GRH = 1;
    public static final int WITH_IMMEDIATE = 2;
    public static final int WITH_INVALIDATE = 8;

    /** {@code enum ibv_wc_opcode}. */
    public enum Kind {
        SEND(0),
        RDMA_WRITE(1),
        RDMA_READ(2),
        COMPARE_SWAP(3),
        FETCH_ADD(4),
        BIND_MW(5),
        LOCAL_INVALIDATE(6),
        RECEIVE(128),
        RECEIVE_RDMA_WITH_IMMEDIATE(129);

        private final int code;

        Kind(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** {@code enum ibv_wc_status}. */
    public enum Status {
        SUCCESS(0),
        LOCAL_LENGTH_ERROR(1),
        LOCAL_QP_OPERATION_ERROR(2),
        LOCAL_PROTECTION_ERROR(4),
        FLUSHED(5),
        MW_BIND_ERROR(6),
        BAD_RESPONSE(7),
        LOCAL_ACCESS_ERROR(8),
        REMOTE_INVALID_REQUEST(9),
        REMOTE_ACCESS_ERROR(10),
        REMOTE_OPERATION_ERROR(11),
        RETRY_EXCEEDED(12),
        RNR_RETRY_EXCEEDED(13),
        REMOTE_ABORTED(16),
        FATAL_ERROR(19),
        RESPONSE_TIMEOUT(20),
        GENERAL_ERROR(21);

        private final int code;

        Status(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** A completion that tells nothing of a sender. */
    public static Completion of(long id, Status status, Kind kind, int bytes, int qpNumber) {
        return new Completion(id, status, kind, bytes, qpNumber, 0, 0, 0, 0, 0, 0, 0);
    }
}
