package io.fauxbric.bridge.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Memory that a client maps too. It is a memfd, so it takes no room in {@code /dev/shm} and leaves no file. */
public final class SharedMemory implements AutoCloseable {
    private static final int CLOEXEC_AND_SEALING = 3;
    private static final int F_ADD_SEALS = 1033;
    private static final int SEAL_SEALS_AND_SHRINKING = 3;
    private static final int READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final int PUNCH_HOLE = 3;

    private final int fd;

    /** Sparse, so only the pages in use take memory. No client can shrink it under the server. */
    public SharedMemory(String name, long bytes) {
        try (Arena arena = Arena.ofConfined()) {
            fd = (int)
                    Linux.require(Syscall.MEMFD_CREATE, arena.allocateFrom(name).address(), CLOEXEC_AND_SEALING);
        }
        Linux.require(Syscall.FTRUNCATE, fd, bytes);
        Linux.require(Syscall.FCNTL, fd, F_ADD_SEALS, SEAL_SEALS_AND_SHRINKING);
    }

    public int fd() {
        return fd;
    }

    /** The mapping outlives this object, until {@link #unmap}. */
    public MemorySegment map(long offset, long bytes) {
        return MemorySegment.ofAddress(Linux.require(Syscall.MMAP, 0, bytes, READ_WRITE, MAP_SHARED, fd, offset))
                .reinterpret(bytes);
    }

    public static void unmap(MemorySegment mapping) {
        Linux.call(Syscall.MUNMAP, mapping.address(), mapping.byteSize());
    }

    /** Gives a range's pages back to the host. */
    public void discard(long offset, long bytes) {
        Linux.call(Syscall.FALLOCATE, fd, PUNCH_HOLE, offset, bytes);
    }

    @Override
    public void close() {
        Linux.close(fd);
    }
}
