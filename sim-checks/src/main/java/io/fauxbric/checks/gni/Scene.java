package io.fauxbric.checks.gni;

import io.fauxbric.gni.GniException;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.ReturnCode;
import java.util.HexFormat;
import java.util.Objects;

/** Two sides whose endpoints are bound to each other. */
public record Scene(Side a, Side b) {
    static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1;

        Mismatch(String message) {
            super(message);
        }
    }

    public Scene {
        a.endpoint.bind(b.nic.peer());
        b.endpoint.bind(a.nic.peer());
    }

    public Scene withMailboxes(int credits, int longestMessage) {
        a.endpoint.openMailboxes(a.mailbox(credits, longestMessage), b.mailbox(credits, longestMessage));
        b.endpoint.openMailboxes(b.mailbox(credits, longestMessage), a.mailbox(credits, longestMessage));
        return this;
    }

    /** From the start of a's memory to the start of b's, or back. */
    public Post move(Post.Type type, long bytes) {
        return Post.of(type, a.region, b.region, bytes);
    }

    static void expect(String what, Object found, Object expected) {
        if (!Objects.deepEquals(found, expected)) {
            throw new Mismatch(what + " is " + show(found) + ", not " + show(expected));
        }
    }

    private static String show(Object value) {
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 32))
                : value.toString();
    }

    static void expect(String what, ReturnCode expected, Runnable call) {
        ReturnCode found = ReturnCode.SUCCESS;
        try {
            call.run();
        } catch (GniException e) {
            found = e.code();
        }
        expect("the result of " + what, found, expected);
    }
}
