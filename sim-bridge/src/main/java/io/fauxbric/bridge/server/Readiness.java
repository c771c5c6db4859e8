package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Whether {@code poll} and {@code epoll} find a file readable. The client's descriptor is a pipe that then holds a byte. */
public final class Readiness {
    private static final int POLLERR = 8;
    private static final MemorySegment BYTE = Arena.global().allocate(1);

    private final int writeEnd;
    private boolean readable;
    private boolean closed;

    Readiness(int writeEnd) {
        this.writeEnd = writeEnd;
    }

    public void set(boolean now) {
        if (closed || now == readable) {
            return;
        }
        readable = now;
        if (now) {
            Linux.call(Syscall.WRITE, writeEnd, BYTE.address(), 1, 0, 0, 0);
        } else {
            // A read end that stayed open here would hide the client's last close.
            int readEnd = Linux.open("/proc/self/fd/" + writeEnd, Linux.O_RDONLY | Linux.O_NONBLOCK);
            Linux.call(Syscall.READ, readEnd, BYTE.address(), 1, 0, 0, 0);
            Linux.close(readEnd);
        }
    }

    int writeEnd() {
        return writeEnd;
    }

    /** Whether every copy of the client's descriptor has been closed. */
    boolean isAbandoned() {
        return (Linux.pollNow(writeEnd, 0) & POLLERR) != 0;
    }

    void close() {
        closed = true;
        Linux.close(writeEnd);
    }
}
