package io.fauxbric.bridge.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One thread that waits on many descriptors, and runs a task once when each becomes ready or hangs up. */
public final class Reactor implements AutoCloseable {
    public static final int READABLE = 1;
    /** Errors and hang-ups are reported whatever is asked for. */
    public static final int HANG_UP = 0;

    private static final int ADD = 1;
    private static final int DELETE = 2;
    private static final int EVENT_BYTES = 12;

    private final int epoll = (int) Linux.require(Syscall.EPOLL_CREATE1, Linux.O_CLOEXEC);
    private final int stop = (int) Linux.require(Syscall.EVENTFD2, 0, Linux.O_CLOEXEC);
    private final Map<Long, Watch> watches = new ConcurrentHashMap<>();
    private final AtomicLong lastKey = new AtomicLong();
    private final Thread thread;
    private boolean stopped;

    /** A wait for one descriptor. Cancel it before closing the descriptor, and before watching that again. */
    public final class Watch {
        private final long key = lastKey.incrementAndGet();
        private final int fd;
        private final Runnable task;

        private Watch(int fd, Runnable task) {
            this.fd = fd;
            this.task = task;
        }

        /** Returns false if the wait had already ended. */
        public synchronized boolean cancel() {
            boolean waiting = watches.remove(key) != null;
            if (waiting) {
                Linux.call(Syscall.EPOLL_CTL, epoll, DELETE, fd);
            }
            return waiting;
        }
    }

    public Reactor() {
        watch(stop, READABLE, () -> stopped = true);
        thread = Thread.ofPlatform().daemon().name("fauxbric-reactor").start(this::loop);
    }

    public Watch watch(int fd, int events, Runnable task) {
        Watch watch = new Watch(fd, task);
        watches.put(watch.key, watch);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment event = arena.allocate(EVENT_BYTES, Integer.BYTES);
            event.set(JAVA_INT, 0, events);
            event.set(ValueLayout.JAVA_LONG_UNALIGNED, Integer.BYTES, watch.key);
            Linux.require(Syscall.EPOLL_CTL, epoll, ADD, fd, event.address());
        }
        return watch;
    }

    private void loop() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment event = arena.allocate(EVENT_BYTES, Integer.BYTES);
            while (!stopped) {
                Linux.require(Syscall.EPOLL_WAIT, epoll, event.address(), 1, -1);
                Watch watch = watches.get(event.get(ValueLayout.JAVA_LONG_UNALIGNED, Integer.BYTES));
                if (watch != null && watch.cancel()) {
                    Bugs.survive(watch.task);
                }
            }
        }
    }

    /** Ends the thread. Watches may still be cancelled until {@link #close}. */
    public void stop() {
        try (Arena arena = Arena.ofConfined()) {
            Linux.call(Syscall.WRITE, stop, arena.allocateFrom(JAVA_LONG, 1).address(), Long.BYTES);
        }
        Threads.join(thread);
    }

    @Override
    public void close() {
        Linux.close(stop);
        Linux.close(epoll);
    }
}
