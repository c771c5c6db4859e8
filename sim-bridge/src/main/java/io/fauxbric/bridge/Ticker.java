package io.fauxbric.bridge;

import io.fauxbric.bridge.os.Bugs;
import io.fauxbric.bridge.os.Threads;
import io.fauxbric.core.ClusterLock;
import io.fauxbric.core.time.Clock;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a cluster's timers on real time. It sleeps until the next one is due, so an idle cluster costs nothing. */
final class Ticker implements AutoCloseable {

    private volatile @Nullable Thread thread;
    private volatile boolean closed;

    void start(ClusterLock lock, Clock clock) {
        lock.run(() -> clock.follow(System::nanoTime, this::wake));
        Thread created = Thread.ofPlatform().daemon().name("fauxbric-timers").unstarted(() -> {
            while (!closed) {
                long wait = lock.call(() -> {
                    Bugs.survive(clock::runDue);
                    return clock.nextDeadlineNanos() - clock.nanos();
                });
                // Waiting for the lock may have used up a wake-up, so the flag is read again.
                if (!closed) {
                    LockSupport.parkNanos(wait);
                }
            }
        });
        thread = created;
        created.start();
    }

    private void wake() {
        LockSupport.unpark(thread);
    }

    @Override
    public void close() {
        closed = true;
        wake();
        Optional.ofNullable(thread).ifPresent(Threads::join);
    }
}
