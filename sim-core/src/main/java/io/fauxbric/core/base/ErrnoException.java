package io.fauxbric.core.base;

/** A call failed as it would on a real kernel or device. */
public final class ErrnoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Errno errno;

    ErrnoException(Errno errno, String reason) {
        super(errno + ": " + reason);
        this.errno = errno;
    }

    public Errno errno() {
        return errno;
    }
}
