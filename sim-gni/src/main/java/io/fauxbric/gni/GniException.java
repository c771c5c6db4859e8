package io.fauxbric.gni;

/** A uGNI call returned something other than success. */
public final class GniException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ReturnCode code;

    GniException(ReturnCode code, String reason) {
        super("GNI_RC_" + code + ": " + reason);
        this.code = code;
    }

    public ReturnCode code() {
        return code;
    }
}
