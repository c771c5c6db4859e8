package io.fauxbric.bridge.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.fauxbric.core.base.Errno;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Locale;

/** Makes system calls. They all go through one method handle, since linking each new one slows start-up. */
public final class Linux {
    public static final int PAGE_BYTES = 4096;
    public static final int O_RDONLY = 0;
    public static final int O_RDWR = 2;
    public static final int O_NONBLOCK = 0x800;
    public static final int O_CLOEXEC = 0x80000;
    public static final int F_SETFL = 4;
    private static final int F_DUPFD_CLOEXEC = 1030;
    private static final int TCGETS = 0x5401;
    private static final int TERMIOS_BYTES = 36;
    public static final int AT_FDCWD = -100;

    private static final MethodHandle SYSCALL = link();
    private static final ThreadLocal<MemorySegment> ERRNO =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

    private Linux() {}

    private static MethodHandle link() {
        // Elsewhere, the same numbers are other calls.
        Platform.require();
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow("syscall"),
                FunctionDescriptor.of(
                        JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                Linker.Option.firstVariadicArg(1),
                Linker.Option.captureCallState("errno"));
    }

    /** Returns the call's result, or minus its errno. */
    public static long call(Syscall call, long a, long b, long c, long d, long e, long f) {
        MemorySegment errno = ERRNO.get();
        try {
            long result = (long) SYSCALL.invokeExact(errno, call.number, a, b, c, d, e, f);
            return result == -1 ? -errno.get(JAVA_INT, 0) : result;
        } catch (RuntimeException | Error unexpected) {
            throw unexpected;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** As the six-argument form, with zeros for the rest, and repeated if a signal interrupts it. */
    public static long call(Syscall call, long... arguments) {
        long[] all = Arrays.copyOf(arguments, 6);
        long result;
        do {
            result = call(call, all[0], all[1], all[2], all[3], all[4], all[5]);
        } while (result == -Errno.EINTR.number());
        return result;
    }

    /** As {@link #call(Syscall, long...)}, and throws the call's error. */
    public static long require(Syscall call, long... arguments) {
        long result = call(call, arguments);
        if (result < 0) {
            throw error(result).because("the host refused " + call.name().toLowerCase(Locale.ROOT));
        }
        return result;
    }

    /** The error in a negative result. */
    public static Errno error(long result) {
        return Errno.of((int) -result).orElse(Errno.EIO);
    }

    /** Returns a descriptor that closes on exec, or minus an errno. */
    public static int open(String path, int flags) {
        try (Arena arena = Arena.ofConfined()) {
            return (int) call(Syscall.OPENAT, AT_FDCWD, arena.allocateFrom(path).address(), flags | O_CLOEXEC);
        }
    }

    public static boolean isTerminal(int fd) {
        try (Arena arena = Arena.ofConfined()) {
            return call(Syscall.IOCTL, fd, TCGETS, arena.allocate(TERMIOS_BYTES).address()) == 0;
        }
    }

    public static int duplicate(int fd) {
        return (int) require(Syscall.FCNTL, fd, F_DUPFD_CLOEXEC, 0);
    }

    public static void close(int fd) {
        call(Syscall.CLOSE, fd, 0, 0, 0, 0, 0);
    }

    /** The events that a descriptor has now, among {@code wanted} and the ones that are always reported. */
    public static int pollNow(int fd, int wanted) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment entry = arena.allocateFrom(JAVA_INT, fd, wanted);
            call(Syscall.POLL, entry.address(), 1, 0);
            return entry.get(JAVA_SHORT, 6);
        }
    }

    /** Keeps the calling thread on one CPU, if it is allowed there. */
    public static void pinTo(int cpu) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocate(cpu / Long.SIZE * Long.BYTES + Long.BYTES, Long.BYTES);
            mask.setAtIndex(JAVA_LONG, cpu / Long.SIZE, 1L << cpu);
            call(Syscall.SCHED_SETAFFINITY, 0, mask.byteSize(), mask.address());
        }
    }
}
