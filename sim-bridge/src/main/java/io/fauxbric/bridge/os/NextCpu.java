package io.fauxbric.bridge.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Offers work to a thread on the CPU after the caller's. Left to itself, the scheduler would wake it on the same one. */
public final class NextCpu {
    private static final int MASK_BYTES = 1024;
    private static final BitSet ALLOWED = allowedCpus();
    private static final Map<Integer, Executor> HELPERS = new ConcurrentHashMap<>();

    private NextCpu() {}

    /** Drops the task if that thread is busy, or if there is no other CPU. */
    public static void offer(Runnable task) {
        int own = currentCpu();
        int after = ALLOWED.nextSetBit(own + 1);
        int next = after >= 0 ? after : ALLOWED.nextSetBit(0);
        if (next != own) {
            HELPERS.computeIfAbsent(next, NextCpu::helper).execute(task);
        }
    }

    private static Executor helper(int cpu) {
        return new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                work -> Thread.ofPlatform()
                        .daemon()
                        .name("fauxbric-copy-cpu" + cpu)
                        .unstarted(() -> {
                            Linux.pinTo(cpu);
                            work.run();
                        }),
                new ThreadPoolExecutor.DiscardPolicy());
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
