package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Errno;
import java.util.Arrays;

/** The bytes that a program sends along with a connection message. Immutable. */
public final class PrivateData {
    public static final PrivateData NONE = new PrivateData(new byte[0]);

    private final byte[] bytes;

    public PrivateData(byte[] bytes) {
        this.bytes = bytes.clone();
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** As it arrives in a message's field of {@code room} bytes, which carries no length. */
    PrivateData fill(int room) {
        if (bytes.length > room) {
            throw Errno.EINVAL.because(bytes.length + " bytes of private data, where " + room + " fit");
        }
        return new PrivateData(Arrays.copyOf(bytes, room));
    }
}
