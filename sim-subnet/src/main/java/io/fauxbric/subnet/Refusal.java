package io.fauxbric.subnet;

import io.fauxbric.subnet.wire.Mad;

/** Ends the handling of a request with a MAD status. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status) {
        super(null, null, false, false);
        this.status = status;
    }

    static void unless(boolean valid) {
        if (!valid) {
            throw new Refusal(Mad.BAD_VALUE);
        }
    }
}
