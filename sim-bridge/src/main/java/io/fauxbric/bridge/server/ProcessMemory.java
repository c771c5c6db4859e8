package io.fauxbric.bridge.server;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Another process's address space. */
public final class ProcessMemory {
    /** A command's structures are small; a client that names a larger one gets an error, and costs no memory. */
    private static final int LONGEST_STRUCTURE = 1 << 20;

    private static final int IOVEC_BYTES = 16;
    private static final ThreadLocal<MemorySegment> IOVECS =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(3 * IOVEC_BYTES, Long.BYTES));

    private final int pid;
    private volatile boolean closed;
    /** {@code /proc/PID/mem}, opened only where the faster {@code process_vm} calls are denied. */
    private volatile int file = -1;

    ProcessMemory(int pid) {
        this.pid = pid;
    }

    /** A copy of a structure, as the kernel's {@code copy_from_user}. */
    public MemorySegment copyIn(long address, long bytes) {
        if (bytes < 0 || bytes > LONGEST_STRUCTURE) {
            throw Errno.EINVAL.because("a structure of " + bytes + " bytes");
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(bytes);
            check(read(address, buffer.address(), bytes));
            return MemorySegment.ofArray(buffer.toArray(JAVA_BYTE));
        }
    }

    /** As the kernel's {@code copy_to_user}. */
    public void copyOut(long address, MemorySegment bytes) {
        try (Arena arena = Arena.ofConfined()) {
            check(write(
                    address, arena.allocate(bytes.byteSize()).copyFrom(bytes).address(), bytes.byteSize()));
        }
    }

    private static void check(@Nullable Errno failure) {
        if (failure != null) {
            throw failure.because("the caller's memory cannot be reached");
        }
    }

    /** Copies to the server's native memory. Returns null, {@code EFAULT}, or {@code ESRCH} if the program has ended. */
    public @Nullable Errno read(long address, long local, long bytes) {
        return transfer(Syscall.PROCESS_VM_READV, Syscall.PREAD, address, local, bytes);
    }

    /** Copies from the server's native memory, with the results of {@link #read}. */
    public @Nullable Errno write(long address, long local, long bytes) {
        return transfer(Syscall.PROCESS_VM_WRITEV, Syscall.PWRITE, address, local, bytes);
    }

    private @Nullable Errno transfer(Syscall direct, Syscall throughFile, long address, long local, long bytes) {
        if (closed) {
            return Errno.ESRCH;
        }
        if (bytes == 0) {
            return null;
        }
        long result;
        if (file < 0) {
            MemorySegment iovecs = IOVECS.get();
            // One string copy stores its bytes in no set order, so the bytes that programs poll get a copy of their
            // own.
            long head = Math.max(0, bytes - Long.BYTES);
            iovecs.setAtIndex(JAVA_LONG, 0, address);
            iovecs.setAtIndex(JAVA_LONG, 1, bytes);
            iovecs.setAtIndex(JAVA_LONG, 2, local);
            iovecs.setAtIndex(JAVA_LONG, 3, head);
            iovecs.setAtIndex(JAVA_LONG, 4, local + head);
            iovecs.setAtIndex(JAVA_LONG, 5, bytes - head);
            result = Linux.call(direct, pid, iovecs.address() + IOVEC_BYTES, 2, iovecs.address(), 1, 0);
            if (result == -Errno.EPERM.number()
                    || result == -Errno.ENOSYS.number()
                    || result == -Errno.EACCES.number()) {
                return openFile() ? transfer(direct, throughFile, address, local, bytes) : Errno.EPERM;
            }
        } else {
            result = Linux.call(throughFile, file, local, bytes, address, 0, 0);
        }
        if (result == bytes) {
            return null;
        }
        return result == 0 || result == -Errno.ESRCH.number() ? Errno.ESRCH : Errno.EFAULT;
    }

    private synchronized boolean openFile() {
        if (file < 0 && !closed) {
            file = Linux.open("/proc/" + pid + "/mem", Linux.O_RDWR);
        }
        return file >= 0;
    }

    /** Whether the host lets the server into this process at all. */
    public boolean isPermitted() {
        return read(0, IOVECS.get().address(), 1) != Errno.EPERM;
    }

    public boolean isAlive() {
        return read(0, IOVECS.get().address(), 1) != Errno.ESRCH;
    }

    /** After this nothing reaches the process id, which may come to mean another program. */
    synchronized void close() {
        closed = true;
        if (file >= 0) {
            Linux.close(file);
        }
    }
}
