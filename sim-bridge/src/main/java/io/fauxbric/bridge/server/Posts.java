package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.SharedWords;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The calls that a client has left in its mailbox without waiting: {@code posts} in {@code rpc.c}. */
final class Posts {
    static final int SLOTS = 64;

    private static final int SLOT_BYTES = 32;
    static final int BYTES = SLOTS * SLOT_BYTES;

    private static final int POSTED = 0;
    private static final int TAKEN = 4;
    private static final int ATTENDED = 8;

    private final ByteBuffer counts;
    private final ByteBuffer slots;
    private volatile int taken;

    Posts(MemorySegment counts, MemorySegment slots) {
        this.counts = SharedWords.of(counts);
        this.slots = SharedWords.of(slots);
    }

    /** The client writes its count, so one that makes no sense means none. Needs no lock. */
    boolean isEmpty() {
        int waiting = SharedWords.acquire(counts, POSTED) - taken;
        return waiting <= 0 || waiting > SLOTS;
    }

    /** Needs the cluster's lock, which the handler may let go of. */
    void takeOne(Handlers handlers) {
        int next = taken;
        int at = (next & (SLOTS - 1)) * SLOT_BYTES;
        long op = slots.getLong(at);
        long first = slots.getLong(at + 8);
        long second = slots.getLong(at + 16);
        long third = slots.getLong(at + 24);
        taken = next + 1;
        handlers.take(op, first, second, third);
    }

    /** Lets a client that waits for its posts go on. */
    void reportTaken() {
        SharedWords.release(counts, TAKEN, taken);
    }

    /** While this is false, the client follows each post with a call. */
    void setAttended(boolean attended) {
        SharedWords.announce(counts, ATTENDED, attended ? 1 : 0);
    }
}
