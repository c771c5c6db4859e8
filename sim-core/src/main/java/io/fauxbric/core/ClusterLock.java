package io.fauxbric.core;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The one lock that guards all of a cluster's state. Nothing sleeps or copies bulk data while holding it. */
public final class ClusterLock {
    /** Holders leave within a microsecond or two, and parking a thread costs many times that. */
    private static final int SPINS_BEFORE_PARKING = 400;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition copiesEnded = lock.newCondition();
    private int copies;
    private int waiters;

    ClusterLock() {}

    public void lock() {
        for (int spin = 0; spin < SPINS_BEFORE_PARKING; spin++) {
            if (lock.tryLock()) {
                return;
            }
            Thread.onSpinWait();
        }
        lock.lock();
    }

    public void unlock() {
        lock.unlock();
    }

    public <T> T call(Supplier<T> action) {
        lock();
        try {
            return action.get();
        } finally {
            unlock();
        }
    }

    public void run(Runnable action) {
        lock();
        try {
            action.run();
        } finally {
            unlock();
        }
    }

    /** As {@link #unlocked}, for a bulk copy that {@link #awaitCopies} waits for. */
    public <T> T copyUnlocked(Supplier<T> copy) {
        // While somebody waits for quiet, a copy keeps the lock, so that a stream of them cannot starve the waiter.
        if (waiters > 0) {
            return copy.get();
        }
        copies++;
        try {
            return unlocked(copy);
        } finally {
            if (--copies == 0) {
                copiesEnded.signalAll();
            }
        }
    }

    /** Lets go of the lock for something slow. The caller holds it, and must expect any state to have changed. */
    public <T> T unlocked(Supplier<T> action) {
        int holds = lock.getHoldCount();
        for (int i = 0; i < holds; i++) {
            lock.unlock();
        }
        try {
            return action.get();
        } finally {
            for (int i = 0; i < holds; i++) {
                lock();
            }
        }
    }

    /** Waits until no bulk copy is under way. Called first by whatever frees or resets what a copy may be using. */
    public void awaitCopies() {
        waiters++;
        while (copies > 0) {
            copiesEnded.awaitUninterruptibly();
        }
        waiters--;
    }
}
