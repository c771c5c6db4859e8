package io.fauxbric.core.base;

/** The user's input is wrong. The message is complete, and is shown without a stack trace. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    /** The same mistake, with the place where it stands, such as {@code cluster.yaml:12}. */
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage());
    }
}
