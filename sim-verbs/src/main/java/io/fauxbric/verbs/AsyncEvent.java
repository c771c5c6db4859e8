package io.fauxbric.verbs;

/**
 * Something that happened outside any work request.
 *
 * @param subject the number of the port or the queue pair that it is about; otherwise 0
 */
public record AsyncEvent(Type type, int subject) {
    /** {@code enum ibv_event_type}. */
    public enum Type {
        CQ_ERR(0),
        QP_FATAL(1),
        QP_REQ_ERR(2),
        QP_ACCESS_ERR(3),
        COMM_EST(4),
        SQ_DRAINED(5),
        PATH_MIG(6),
        PATH_MIG_ERR(7),
        DEVICE_FATAL(8),
        PORT_ACTIVE(9),
        PORT_ERR(10),
        LID_CHANGE(11),
        PKEY_CHANGE(12),
        SM_CHANGE(13),
        SRQ_ERR(14),
        SRQ_LIMIT_REACHED(15),
        QP_LAST_WQE_REACHED(16),
        CLIENT_REREGISTER(17),
        GID_CHANGE(18);

        private final int code;

        Type(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }
}
