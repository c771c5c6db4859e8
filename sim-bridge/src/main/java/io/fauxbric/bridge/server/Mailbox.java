package io.fauxbric.bridge.server;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.os.Syscall;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** The shared memory of one channel, and whose turn it is: {@code struct mailbox} in {@code rpc.c}. */
final class Mailbox {
    static final int BYTES = 256 * 1024;
    static final int ARGUMENTS = 6;

    private static final int TURN = 0;
    private static final int SERVER_ASLEEP = 4;
    private static final int CLIENT_ASLEEP = 8;
    private static final int OP = 12;
    private static final int LENGTH = 16;
    private static final int RESULT = 24;
    private static final int ARGS = 32;
    private static final int CROWDED_UNTIL = 80;
    private static final int DATA = 128;

    private static final int TURN_CLIENT = 0;
    private static final int TURN_SERVER = 1;
    private static final int TURN_CLOSED = 2;
    private static final int FUTEX_WAIT = 0;
    private static final int FUTEX_WAKE = 1;

    /** A busy client calls again within this many turns on the CPU, and then needs no wake-up. */
    private static final int YIELDS_BEFORE_SLEEP = 32;

    private static final VarHandle INT = JAVA_INT.varHandle();

    private final MemorySegment memory;
    private final MemorySegment data;
    private volatile boolean closed;
    private boolean unmapped;

    Mailbox(MemorySegment memory) {
        this.memory = memory;
        this.data = memory.asSlice(DATA);
    }

    /** Waits for the server's turn. Returns false once the channel is closed. */
    boolean await() {
        for (int yields = 0; !closed; yields++) {
            int turn = (int) INT.getVolatile(memory, (long) TURN);
            if (turn != TURN_CLIENT) {
                return turn == TURN_SERVER;
            }
            if (yields < YIELDS_BEFORE_SLEEP && memory.get(JAVA_LONG, CROWDED_UNTIL) == 0) {
                yieldCpu();
            } else {
                INT.setVolatile(memory, (long) SERVER_ASLEEP, 1);
                futex(FUTEX_WAIT, TURN_CLIENT);
                INT.setVolatile(memory, (long) SERVER_ASLEEP, 0);
            }
        }
        return false;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The client shares this CPU, and runs only when we give it up.
    private static void yieldCpu() {
        Thread.yield();
    }

    /** Gives the client the turn, with the reply or an upcall. */
    void pass(int op) {
        memory.set(JAVA_INT, OP, op);
        INT.setVolatile(memory, (long) TURN, TURN_CLIENT);
        if ((int) INT.getVolatile(memory, (long) CLIENT_ASLEEP) != 0) {
            futex(FUTEX_WAKE, 1);
        }
    }

    /** From any thread: ends the waits of both sides. */
    synchronized void close() {
        closed = true;
        if (!unmapped) {
            INT.setVolatile(memory, (long) TURN, TURN_CLOSED);
            futex(FUTEX_WAKE, Integer.MAX_VALUE);
        }
    }

    /** From the channel's own thread, as it ends. */
    synchronized void unmap() {
        close();
        unmapped = true;
        SharedMemory.unmap(memory);
    }

    private void futex(int operation, int value) {
        Linux.call(Syscall.FUTEX, memory.address() + TURN, operation, value, 0, 0, 0);
    }

    int op() {
        return memory.get(JAVA_INT, OP);
    }

    long argument(int index) {
        return memory.get(JAVA_LONG, ARGS + (long) index * Long.BYTES);
    }

    void setArgument(int index, long value) {
        memory.set(JAVA_LONG, ARGS + (long) index * Long.BYTES, value);
    }

    long result() {
        return memory.get(JAVA_LONG, RESULT);
    }

    void setResult(long result) {
        memory.set(JAVA_LONG, RESULT, result);
    }

    MemorySegment data() {
        return data;
    }

    /** The client writes the length, so it is not trusted. */
    int length() {
        return Math.clamp(memory.get(JAVA_LONG, LENGTH), 0, BYTES - DATA);
    }

    void setLength(long length) {
        memory.set(JAVA_LONG, LENGTH, length);
    }
}
