package io.fauxbric.bridge.ugni;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.os.Syscall;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** A count in memory that a client shares, so that it neither asks nor wakes while nothing has changed. */
final class Bell implements AutoCloseable {
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final long RINGS = 0;
    private static final long HAS_SLEEPERS = 4;
    private static final int FUTEX_WAKE = 1;

    private final SharedMemory memory = new SharedMemory("fauxbric-ugni", Linux.PAGE_BYTES);
    private final MemorySegment page = memory.map(0, Linux.PAGE_BYTES);
    private int rings;
    private boolean closed;

    int fd() {
        return memory.fd();
    }

    void ring() {
        if (closed) {
            return;
        }
        INT.setVolatile(page, RINGS, ++rings);
        if ((int) INT.getAndSet(page, HAS_SLEEPERS, 0) != 0) {
            Linux.call(Syscall.FUTEX, page.address() + RINGS, FUTEX_WAKE, Integer.MAX_VALUE, 0, 0, 0);
        }
    }

    @Override
    public void close() {
        ring();
        closed = true;
        SharedMemory.unmap(page);
        memory.close();
    }
}
