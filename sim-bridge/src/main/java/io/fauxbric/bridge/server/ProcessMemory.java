package io.fauxbric.bridge.server;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedWords;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Another process's address space. */
public final class ProcessMemory {
    /** A command's structures are small; a client that names a larger one gets an error, and costs no memory. */
    private static final int LONGEST_STRUCTURE = 1 << 20;

    /** Up to here {@code /proc/PID/mem} is the faster way, since it need not look the process up. */
    private static final int SHORT_BYTES = 4096;

    private static final int UNOPENED = Integer.MIN_VALUE;
    private static final int IOVEC_BYTES = 16;
    private static final ThreadLocal<Iovecs> IOVECS = ThreadLocal.withInitial(() -> {
        MemorySegment memory = Arena.ofAuto().allocate(3 * IOVEC_BYTES, Long.BYTES);
        return new Iovecs(SharedWords.of(memory), memory.address());
    });

    /** One for the client's side, and two for ours. */
    private record Iovecs(ByteBuffer words, long address) {
        void set(int index, long base, long length) {
            words.putLong(index * IOVEC_BYTES, base).putLong(index * IOVEC_BYTES + Long.BYTES, length);
        }
    }

    private final int pid;
    private volatile boolean closed;
    /** {@code /proc/PID/mem}, once it has been needed; or minus the errno of opening it. */
    private volatile int file = UNOPENED;

    private volatile boolean directDenied;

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
            check(read(address, buffer.address(), bytes, false));
            return MemorySegment.ofArray(buffer.toArray(JAVA_BYTE));
        }
    }

    /** As the kernel's {@code copy_to_user}. */
    public void copyOut(long address, MemorySegment bytes) {
        try (Arena arena = Arena.ofConfined()) {
            check(write(
                    address, arena.allocate(bytes.byteSize()).copyFrom(bytes).address(), bytes.byteSize(), false));
        }
    }

    private static void check(@Nullable Errno failure) {
        if (failure != null) {
            throw failure.because("the caller's memory cannot be reached");
        }
    }

    /**
     * Copies to the server's native memory. Returns null, {@code EFAULT}, or {@code ESRCH} if the program has ended.
     *
     * @param pinned whether the pages were checked when they were registered, so that their protection need not count
     */
    public @Nullable Errno read(long address, long local, long bytes, boolean pinned) {
        return transfer(false, address, local, bytes, pinned && bytes <= SHORT_BYTES);
    }

    /** Copies from the server's native memory, as {@link #read} does to it. */
    public @Nullable Errno write(long address, long local, long bytes, boolean pinned) {
        return transfer(true, address, local, bytes, pinned && bytes <= Long.BYTES);
    }

    private @Nullable Errno transfer(boolean writes, long address, long local, long bytes, boolean preferFile) {
        if (closed) {
            return Errno.ESRCH;
        }
        if (bytes == 0) {
            return null;
        }
        Iovecs iovecs = IOVECS.get();
        // One string copy stores its bytes in no set order, so the bytes that programs poll get a copy of their own.
        long head = writes ? Math.max(0, bytes - Long.BYTES) : 0;
        iovecs.set(0, address, bytes);
        iovecs.set(1, local, head);
        iovecs.set(2, local + head, bytes - head);
        int parts = head == 0 ? 1 : 2;
        long locals = iovecs.address() + (3L - parts) * IOVEC_BYTES;
        long result;
        if ((preferFile || directDenied) && file() >= 0) {
            result = Linux.call(writes ? Syscall.PWRITEV : Syscall.PREADV, file, locals, parts, address, 0, 0);
        } else if (directDenied) {
            return Errno.EPERM;
        } else {
            Syscall direct = writes ? Syscall.PROCESS_VM_WRITEV : Syscall.PROCESS_VM_READV;
            result = Linux.call(direct, pid, locals, parts, iovecs.address(), 1, 0);
            if (result == -Errno.EPERM.number()
                    || result == -Errno.ENOSYS.number()
                    || result == -Errno.EACCES.number()) {
                directDenied = true;
                return transfer(writes, address, local, bytes, true);
            }
        }
        if (result == bytes) {
            return null;
        }
        return result == 0 || result == -Errno.ESRCH.number() ? Errno.ESRCH : Errno.EFAULT;
    }

    private int file() {
        if (file == UNOPENED) {
            synchronized (this) {
                if (file == UNOPENED && !closed) {
                    file = Linux.open("/proc/" + pid + "/mem", Linux.O_RDWR);
                }
            }
        }
        return file;
    }

    /** Whether the host lets the server into this process at all. */
    public boolean isPermitted() {
        return read(0, IOVECS.get().address(), 1, false) != Errno.EPERM;
    }

    public boolean isAlive() {
        return read(0, IOVECS.get().address(), 1, false) != Errno.ESRCH;
    }

    /** After this nothing reaches the process id, which may come to mean another program. */
    synchronized void close() {
        closed = true;
        if (file >= 0) {
            Linux.close(file);
        }
    }
}
