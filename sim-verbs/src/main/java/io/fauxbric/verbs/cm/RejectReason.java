package io.fauxbric.verbs.cm;

/** The reasons in a REJ message that Linux sends ({@code enum ib_cm_rej_reason}). */
public enum RejectReason {
    TIMEOUT(4),
    INVALID_SERVICE_ID(8),
    STALE_CONNECTION(10),
    CONSUMER(28),
    VENDOR_OPTION_NOT_SUPPORTED(35);

    private final int code;

    RejectReason(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
