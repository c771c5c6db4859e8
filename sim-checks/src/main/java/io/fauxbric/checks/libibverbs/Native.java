package io.fauxbric.checks.libibverbs;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.checks.Downcall;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;

/** The conventions of libibverbs' functions and structures. */
final class Native {
    private Native() {}

    /** A C function, with the name that its failures are reported under. */
    record Function(String name, MemorySegment address) {
        long call(long... arguments) {
            return Downcall.call(name, address, arguments);
        }

        /** For a function that returns null and sets errno. */
        long create(long... arguments) {
            long pointer = call(arguments);
            if (pointer == 0) {
                throw failure(Downcall.errno());
            }
            return pointer;
        }

        /** For a function that returns an error number, its negative (some providers do), or -1 and sets errno. */
        void run(long... arguments) {
            int result = (int) call(arguments);
            if (result != 0) {
                throw failure(result == -1 ? Downcall.errno() : Math.abs(result));
            }
        }

        private ErrnoException failure(int number) {
            return Errno.of(number).orElse(Errno.EIO).because(name + " failed with error " + number);
        }
    }

    static MemorySegment view(long pointer, long bytes) {
        return MemorySegment.ofAddress(pointer).reinterpret(bytes);
    }

    static long pointerAt(long pointer) {
        return view(pointer, Long.BYTES).get(JAVA_LONG, 0);
    }

    /** Zeroed, and aligned for any structure. */
    static MemorySegment struct(Arena arena, long bytes) {
        return arena.allocate(bytes, Long.BYTES);
    }

    /** Whether a descriptor has something to read within the limit. */
    static boolean awaitReadable(Function poll, int descriptor, Duration limit) {
        long start = System.nanoTime();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment entry = struct(arena, Layouts.PollFd.BYTES);
            Layouts.PollFd.FD.set(entry, descriptor);
            Layouts.PollFd.EVENTS.set(entry, Layouts.PollFd.POLLIN);
            while (true) {
                long millis = Math.ceilDiv(limit.toNanos() - (System.nanoTime() - start), 1_000_000);
                int ready = (int) poll.call(entry.address(), 1, Math.clamp(millis, 0, Integer.MAX_VALUE));
                if (ready >= 0) {
                    return ready > 0;
                }
                if (Downcall.errno() != Errno.EINTR.number()) {
                    throw poll.failure(Downcall.errno());
                }
            }
        }
    }
}
