package io.fauxbric.bridge.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps each process's {@link Traits} where the host's kernel hands them down by itself, through every kind of fork and
 * exec and to orphans: as a number in the soft {@code RLIMIT_LOCKS}, a limit that Linux has not enforced since 2.4.25.
 */
final class Heritage {
    private static final int RLIMIT_LOCKS = 10;
    private static final int MAX_TRAITS = 1 << 20;

    /** A run that was started inside another must not read the outer run's numbers as its own. */
    private static final long FIRST_NUMBER = 1L << 62 | ProcessHandle.current().pid() << 32;

    private static final List<Traits> TRAITS = new ArrayList<>();
    private static final Map<Traits, Long> NUMBERS = new HashMap<>();

    private Heritage() {}

    static synchronized long number(Traits traits) {
        return NUMBERS.computeIfAbsent(traits, added -> {
            if (TRAITS.size() == MAX_TRAITS) {
                throw Errno.ENOMEM.because("too many different bindings and limits");
            }
            TRAITS.add(added);
            return FIRST_NUMBER + TRAITS.size() - 1;
        });
    }

    /** A process that has moved to another node starts afresh there. */
    static synchronized Traits numbered(long number, Node node) {
        long index = number - FIRST_NUMBER;
        boolean known = index >= 0
                && index < TRAITS.size()
                && TRAITS.get((int) index).node().equals(node.name());
        return known ? TRAITS.get((int) index) : Traits.initial(node);
    }

    static Traits of(int pid, Node node) {
        try (Arena arena = Arena.ofConfined()) {
            // Another user's process does not tell, and is in no cluster of ours.
            MemorySegment limit = arena.allocate(JAVA_LONG, 2);
            Linux.call(Syscall.PRLIMIT, pid, RLIMIT_LOCKS, 0, limit.address());
            return numbered(limit.get(JAVA_LONG, 0), node);
        }
    }

    static void set(int pid, Traits traits) {
        try (Arena arena = Arena.ofConfined()) {
            Linux.require(
                    Syscall.PRLIMIT,
                    pid,
                    RLIMIT_LOCKS,
                    arena.allocateFrom(JAVA_LONG, number(traits), -1).address(),
                    0);
        }
    }
}
