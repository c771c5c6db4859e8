package io.fauxbric.gni;

/**
 * An entry of a completion queue.
 *
 * @param entry its bits, whose layout is the library's own
 * @param code {@code SUCCESS}; {@code TRANSACTION_ERROR}; or {@code ERROR_RESOURCE}, which says that events were lost
 * @param id a send's message id, or else the endpoint's event data or the low half of a CQ write
 * @param recoverable whether what failed may be posted again
 */
public record CqEvent(long entry, ReturnCode code, Type type, int id, boolean recoverable) {
    public enum Type {
        POST,
        SMSG,
        DMAPP,
        MSGQ
    }
}
