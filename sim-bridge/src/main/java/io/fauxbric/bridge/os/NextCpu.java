package io.fauxbric.bridge.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Offers work to a thread on the CPU after the caller's. Left to itself, the scheduler would wake it on the same one. */
public final class NextCpu {
    private static final int MASK_BYTES = 1024;
    private static final BitSet ALLOWED = allowedCpus();
    private static final Map<Integer, Helper> HELPERS = new ConcurrentHashMap<>();

    private NextCpu() {}

    /** The task may never run: a later offer replaces it, and there may be no other CPU. */
    public static void offer(Runnable task) {
        int own = currentCpu();
        int after = ALLOWED.nextSetBit(own + 1);
        int next = after >= 0 ? after : ALLOWED.nextSetBit(0);
        if (next != own) {
            HELPERS.computeIfAbsent(next, Helper::new).offer(task);
        }
    }

    private static final class Helper {
        /** The next long copy of a stream comes within this many turns on the CPU, and then needs no wake-up. */
        private static final int YIELDS_BEFORE_SLEEP = 32;

        private final AtomicReference<@Nullable Runnable> offered = new AtomicReference<>();
        private final Thread thread;

        Helper(int cpu) {
            thread =
                    Thread.ofPlatform().daemon().name("fauxbric-copy-cpu" + cpu).unstarted(() -> serve(cpu));
            thread.start();
        }

        void offer(Runnable task) {
            offered.set(task);
            LockSupport.unpark(thread);
        }

        private void serve(int cpu) {
            Linux.pinTo(cpu);
            for (int yields = 0; ; yields++) {
                Runnable task = offered.getAndSet(null);
                if (task != null) {
                    Bugs.survive(task);
                    yields = 0;
                } else if (yields < YIELDS_BEFORE_SLEEP) {
                    Threads.yieldCpu();
                } else {
                    LockSupport.park();
                }
            }
        }
    }

    private static int currentCpu() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment cpu = arena.allocate(JAVA_INT);
            Linux.call(Syscall.GETCPU, cpu.address());
            return cpu.get(JAVA_INT, 0);
        }
    }

    /** Those of the process's first thread, since the caller is pinned. */
    private static BitSet allowedCpus() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocate(MASK_BYTES, Long.BYTES);
            Linux.require(Syscall.SCHED_GETAFFINITY, ProcessHandle.current().pid(), MASK_BYTES, mask.address());
            return BitSet.valueOf(mask.toArray(JAVA_LONG));
        }
    }
}
