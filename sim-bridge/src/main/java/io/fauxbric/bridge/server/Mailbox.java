package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.os.SharedWords;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.os.Threads;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The shared memory of one channel, and whose turn it is: {@code struct mailbox} in {@code rpc.c}. */
final class Mailbox {
    static final int CALL_BYTES = 256 * 1024;
    static final int BYTES = CALL_BYTES + Posts.BYTES;
    static final int ARGUMENTS = 6;

    private static final int TURN = 0;
    private static final int SERVER_ASLEEP = 4;
    private static final int CLIENT_ASLEEP = 8;
    private static final int OP = 12;
    private static final int LENGTH = 16;
    private static final int RESULT = 24;
    private static final int ARGS = 32;
    private static final int CROWDED_UNTIL = 80;
    private static final int POST_COUNTS = 88;
    private static final int DATA = 128;

    private static final int TURN_CLIENT = 0;
    private static final int TURN_SERVER = 1;
    private static final int TURN_CLOSED = 2;
    private static final int FUTEX_WAIT = 0;
    private static final int FUTEX_WAKE = 1;

    /** A busy client calls again within this many turns on the CPU, and then needs no wake-up. */
    private static final int YIELDS_BEFORE_SLEEP = 32;

    final Posts posts;

    private final MemorySegment memory;
    private final ByteBuffer words;
    private final MemorySegment data;
    private volatile boolean closed;
    private int users = 1;

    Mailbox(MemorySegment memory) {
        this.memory = memory;
        this.words = SharedWords.of(memory);
        this.data = memory.asSlice(DATA, CALL_BYTES - DATA);
        this.posts = new Posts(memory.asSlice(POST_COUNTS), memory.asSlice(CALL_BYTES));
    }

    /**
     * Waits for the server's turn. Returns false once the channel is closed.
     *
     * @param handedOver whether the next calls are expected to be posts, which an {@link Attendant} takes
     */
    boolean await(boolean handedOver) {
        for (int yields = 0; !closed; yields++) {
            int turn = SharedWords.acquire(words, TURN);
            if (turn != TURN_CLIENT) {
                return turn == TURN_SERVER;
            }
            if (yields < YIELDS_BEFORE_SLEEP && words.getLong(CROWDED_UNTIL) == 0 && !handedOver) {
                Threads.yieldCpu();
            } else {
                SharedWords.announce(words, SERVER_ASLEEP, 1);
                futex(FUTEX_WAIT, TURN_CLIENT);
                SharedWords.announce(words, SERVER_ASLEEP, 0);
            }
        }
        return false;
    }

    /** Gives the client the turn, with the reply or an upcall. */
    void pass(int op) {
        words.putInt(OP, op);
        SharedWords.announce(words, TURN, TURN_CLIENT);
        if (SharedWords.acquire(words, CLIENT_ASLEEP) != 0) {
            futex(FUTEX_WAKE, 1);
        }
    }

    /** From any thread: ends the waits of both sides. */
    synchronized void close() {
        closed = true;
        if (users > 0) {
            SharedWords.announce(words, TURN, TURN_CLOSED);
            futex(FUTEX_WAKE, Integer.MAX_VALUE);
        }
    }

    /** Keeps the memory mapped until one more {@link #release}. */
    synchronized void retain() {
        users++;
    }

    synchronized void release() {
        if (--users == 0) {
            SharedMemory.unmap(memory);
        }
    }

    private void futex(int operation, int value) {
        Linux.call(Syscall.FUTEX, memory.address() + TURN, operation, value, 0, 0, 0);
    }

    int op() {
        return words.getInt(OP);
    }

    long argument(int index) {
        return words.getLong(ARGS + index * Long.BYTES);
    }

    void setArgument(int index, long value) {
        words.putLong(ARGS + index * Long.BYTES, value);
    }

    long result() {
        return words.getLong(RESULT);
    }

    void setResult(long result) {
        words.putLong(RESULT, result);
    }

    MemorySegment data() {
        return data;
    }

    byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        words.get(DATA, bytes);
        return bytes;
    }

    /** The client writes the length, so it is not trusted. */
    int length() {
        return Math.clamp(words.getLong(LENGTH), 0, CALL_BYTES - DATA);
    }

    void setLength(long length) {
        words.putLong(LENGTH, length);
    }
}
