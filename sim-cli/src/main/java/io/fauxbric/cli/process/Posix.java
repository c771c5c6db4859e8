package io.fauxbric.cli.process;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;

/** The C library's process calls. {@link ProcessBuilder} would re-encode arguments and close passed descriptors. */
final class Posix {
    static final int SIG_DFL = 0;
    static final int SIG_IGN = 1;
    static final int WNOHANG = 1;
    private static final int RLIMIT_NOFILE = 7;
    private static final int PR_SET_CHILD_SUBREAPER = 36;
    private static final int POSIX_SPAWN_SETSIGMASK = 8;
    /** More than any C library's {@code posix_spawnattr_t}, {@code posix_spawn_file_actions_t} or {@code sigset_t}. */
    private static final int OPAQUE_BYTES = 1024;

    private static final int ARGUMENTS = 6;
    /** Each signature costs start-up time, and on x86-64 this one passes any integers and pointers. */
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    /** A child that has ended, with its status as a shell reports it. */
    record Exit(int pid, int status) {}

    private Posix() {}

    /** Starts a program with no signal blocked, and returns its id. */
    static int spawn(List<byte[]> arguments, List<byte[]> environment, List<Integer> descriptorsToClose) {
        try (Arena arena = Arena.ofConfined()) {
            long actions = arena.allocate(OPAQUE_BYTES, Long.BYTES).address();
            call("posix_spawn_file_actions_init", actions);
            descriptorsToClose.forEach(descriptor -> call("posix_spawn_file_actions_addclose", actions, descriptor));
            long attributes = arena.allocate(OPAQUE_BYTES, Long.BYTES).address();
            call("posix_spawnattr_init", attributes);
            call("posix_spawnattr_setflags", attributes, POSIX_SPAWN_SETSIGMASK);
            MemorySegment pid = arena.allocate(JAVA_INT);
            int error = (int) call(
                    "posix_spawn",
                    pid.address(),
                    string(arena, arguments.getFirst()),
                    actions,
                    attributes,
                    strings(arena, arguments),
                    strings(arena, environment));
            call("posix_spawn_file_actions_destroy", actions);
            if (error != 0) {
                throw Linux.error(-error).because("the host would not start a process");
            }
            return pid.get(JAVA_INT, 0);
        }
    }

    /** Collects any child. The id is 0 if {@link #WNOHANG} finds them all running, and negative if there is none. */
    static Exit waitForAny(int options) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(JAVA_INT);
            int pid = (int) Linux.call(Syscall.WAIT4, -1, result.address(), options);
            int status = result.get(JAVA_INT, 0);
            int signal = status & 0x7f;
            return new Exit(pid, signal == 0 ? (status >> 8) & 0xff : 128 + signal);
        }
    }

    /** Makes this process, not init, the parent of its orphaned descendants. */
    static void adoptOrphans() {
        Linux.call(Syscall.PRCTL, PR_SET_CHILD_SUBREAPER, 1);
    }

    static void raiseDescriptorLimit() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment softAndHard = arena.allocate(JAVA_LONG, 2);
            call("getrlimit", RLIMIT_NOFILE, softAndHard.address());
            softAndHard.setAtIndex(JAVA_LONG, 0, softAndHard.getAtIndex(JAVA_LONG, 1));
            call("setrlimit", RLIMIT_NOFILE, softAndHard.address());
        }
    }

    static void newSession() {
        call("setsid");
    }

    static int namelessFile() {
        try (Arena arena = Arena.ofConfined()) {
            return (int) Linux.require(
                    Syscall.MEMFD_CREATE, arena.allocateFrom("fauxbric-errors").address());
        }
    }

    /** Moves an open file to this descriptor. */
    static void replace(int descriptor, int file) {
        call("dup2", file, descriptor);
        Linux.close(file);
    }

    static void kill(int pid, Signal signal) {
        Linux.call(Syscall.KILL, pid, signal.number());
    }

    static void setDisposition(Signal signal, int disposition) {
        call("signal", signal.number(), disposition);
    }

    /** Whether standard input is a terminal that sends its Ctrl-C to this process's group. */
    static boolean inForegroundWith(int pid) {
        int foreground = (int) call("tcgetpgrp", 0);
        return foreground == (int) call("getpgid", 0) && foreground == (int) call("getpgid", pid);
    }

    /** Copies from another process, and returns the number of bytes or a negated errno. */
    static long readMemory(long pid, long address, int bytes) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment local =
                    arena.allocateFrom(JAVA_LONG, arena.allocate(bytes).address(), bytes);
            MemorySegment remote = arena.allocateFrom(JAVA_LONG, address, bytes);
            return Linux.call(Syscall.PROCESS_VM_READV, pid, local.address(), 1, remote.address(), 1, 0);
        }
    }

    private static long strings(Arena arena, List<byte[]> strings) {
        long[] pointers =
                strings.stream().mapToLong(bytes -> string(arena, bytes)).toArray();
        return arena.allocateFrom(JAVA_LONG, Arrays.copyOf(pointers, pointers.length + 1))
                .address();
    }

    private static long string(Arena arena, byte[] bytes) {
        return arena.allocateFrom(JAVA_BYTE, Arrays.copyOf(bytes, bytes.length + 1))
                .address();
    }

    private static long call(String function, long... arguments) {
        MemorySegment address = Linker.nativeLinker().defaultLookup().findOrThrow(function);
        long[] all = Arrays.copyOf(arguments, ARGUMENTS);
        try {
            return (long) CALL.invokeExact(address, all[0], all[1], all[2], all[3], all[4], all[5]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + function, e);
        }
    }
}
