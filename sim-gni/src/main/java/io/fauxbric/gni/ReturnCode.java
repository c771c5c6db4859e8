package io.fauxbric.gni;

/** {@code gni_return_t}, in the order of its values. */
public enum ReturnCode {
    SUCCESS,
    NOT_DONE,
    INVALID_PARAM,
    ERROR_RESOURCE,
    TIMEOUT,
    PERMISSION_ERROR,
    DESCRIPTOR_ERROR,
    ALIGNMENT_ERROR,
    INVALID_STATE,
    NO_MATCH,
    SIZE_ERROR,
    TRANSACTION_ERROR,
    ILLEGAL_OP,
    ERROR_NOMEM;

    public GniException because(String reason) {
        return new GniException(this, reason);
    }

    /** Fails with this code unless the rule holds. */
    public void unless(boolean holds, String rule) {
        if (!holds) {
            throw because(rule);
        }
    }
}
