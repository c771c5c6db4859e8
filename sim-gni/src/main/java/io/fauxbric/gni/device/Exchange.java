package io.fauxbric.gni.device;

import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Peer;
import org.jspecify.annotations.Nullable;

/** One posted datagram. */
final class Exchange {
    final SimEndpoint endpoint;
    final long id;
    final byte[] data;
    final int capacity;

    /** Null for a wildcard. */
    final @Nullable Peer wanted;

    Datagram outcome = new Datagram(Datagram.State.PENDING, new Peer(0, 0), new byte[0]);

    Exchange(SimEndpoint endpoint, @Nullable Peer wanted, long id, byte[] data, int capacity) {
        this.endpoint = endpoint;
        this.wanted = wanted;
        this.id = id;
        this.data = data;
        this.capacity = capacity;
    }

    boolean isPending() {
        return outcome.state() == Datagram.State.PENDING;
    }
}
