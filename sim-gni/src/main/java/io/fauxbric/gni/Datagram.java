package io.fauxbric.gni;

/** How a datagram's exchange stands. Once it is completed, the peer and the data are the partner's. */
@SuppressWarnings("ArrayRecordComponent") // A result, which nothing compares.
public record Datagram(State state, Peer peer, byte[] data) {
    public static final int MOST_BYTES = 128;

    /** {@code gni_post_state_t}. */
    public enum State {
        PENDING,
        COMPLETED,
        ERROR,
        TIMEOUT,
        TERMINATED,
        REMOTE_DATA
    }
}
