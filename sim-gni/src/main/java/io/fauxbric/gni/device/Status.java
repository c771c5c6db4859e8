package io.fauxbric.gni.device;

/** How a transaction ended. The codes and the words are ours: Cray's are not public. */
public enum Status {
    OK("no error"),
    NO_RESPONSE("the request timed out in the network"),
    BAD_DESCRIPTOR("the target has no such memory descriptor in this job"),
    OUT_OF_BOUNDS("the address is outside the target's region"),
    WRITE_PROTECTED("the target's region is read-only"),
    LOCAL_FAULT("the local memory is no longer registered"),
    HARDWARE("the NIC reported an unrecoverable error");

    private static final long TIMEOUT_NANOS = 1_000_000;

    private final String text;

    Status(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    /** How long it takes to learn of this, beyond the way there and back. */
    long waitNanos() {
        return isRecoverable() ? TIMEOUT_NANOS : 0;
    }

    public boolean isRecoverable() {
        return this == NO_RESPONSE;
    }
}
