package io.fauxbric.checks.libibverbs;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.time.Duration;
import java.util.Arrays;

/**
 * Calls C. Every function that we need takes at most six integers or pointers, which x86-64 passes in registers, so one
 * downcall handle serves them all; each further shape would cost a noticeable time to link.
 */
final class Native {
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.captureCallState("errno"));
    private static final long ERRNO_OFFSET =
            Linker.Option.captureStateLayout().byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final ThreadLocal<MemorySegment> STATE =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

    private Native() {}

    /** A C function, with the name that its failures are reported under. */
    record Function(String name, MemorySegment address) {
        long call(long... arguments) {
            long[] a = Arrays.copyOf(arguments, 6);
            try {
                return (long) CALL.invokeExact(address, STATE.get(), a[0], a[1], a[2], a[3], a[4], a[5]);
            } catch (Throwable e) {
                throw new IllegalStateException("cannot call " + name, e);
            }
        }

        /** For a function that returns null and sets errno. */
        long create(long... arguments) {
            long pointer = call(arguments);
            if (pointer == 0) {
                throw failure(errno());
            }
            return pointer;
        }

        /** For a function that returns an error number, its negative (some providers do), or -1 and sets errno. */
        void run(long... arguments) {
            int result = (int) call(arguments);
            if (result != 0) {
                throw failure(result == -1 ? errno() : Math.abs(result));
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
                if (errno() != Errno.EINTR.number()) {
                    throw poll.failure(errno());
                }
            }
        }
    }

    private static int errno() {
        return STATE.get().get(JAVA_INT, ERRNO_OFFSET);
    }
}
