package io.fauxbric.bridge.uverbs;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.fauxbric.bridge.os.SharedMemory;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Tells every client which queue pairs the device wants to hear about when a receive is posted; otherwise that costs no
 * call. It is indexed by QP number, and a collision only costs a needless call. See {@code verbs_*.c}.
 */
final class WatchTable implements AutoCloseable {
    private static final int SLOTS = 16_384;
    /** After the slots come three flags, for {@link SilentCalls}. */
    private static final long BYTES = (SLOTS + 3L) * Integer.BYTES;

    private static final VarHandle INT = JAVA_INT.varHandle();

    private final SharedMemory memory = new SharedMemory("fauxbric-watches", BYTES);
    private final MemorySegment counts = memory.map(0, BYTES);

    private boolean closed;

    int fd() {
        return memory.fd();
    }

    void watch(int qpNumber, boolean wanted) {
        long at = (long) (qpNumber % SLOTS) * Integer.BYTES;
        INT.setVolatile(counts, at, counts.get(JAVA_INT, at) + (wanted ? 1 : -1));
    }

    /** Says whether every client must ask before it posts a receive, before it polls, and before it posts a send. */
    void ask(boolean receives, boolean polls, boolean sends) {
        if (!closed) {
            INT.setVolatile(counts, (long) SLOTS * Integer.BYTES, receives ? 1 : 0);
            INT.setVolatile(counts, (SLOTS + 1L) * Integer.BYTES, polls ? 1 : 0);
            INT.setVolatile(counts, (SLOTS + 2L) * Integer.BYTES, sends ? 1 : 0);
        }
    }

    @Override
    public void close() {
        closed = true;
        SharedMemory.unmap(counts);
        memory.close();
    }
}
