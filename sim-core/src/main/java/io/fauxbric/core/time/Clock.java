package io.fauxbric.core.time;

import java.time.Duration;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's time and its timers. In-process the time is virtual, and moves only in {@link #advance} and {@link
 * #step}. Under the bridge it follows a source, whose owner calls {@link #runDue}. Guarded by the cluster's lock.
 */
public final class Clock {
    public static final long NEVER = Long.MAX_VALUE;

    /** A task that is due at a time. */
    public final class Timer implements Comparable<Timer> {
        private final long dueNanos;
        private final long order = scheduled++;
        private final Runnable task;

        private Timer(long dueNanos, Runnable task) {
            this.dueNanos = dueNanos;
            this.task = task;
        }

        public void cancel() {
            timers.remove(this);
        }

        @Override
        public int compareTo(Timer other) {
            return dueNanos != other.dueNanos
                    ? Long.compare(dueNanos, other.dueNanos)
                    : Long.compare(order, other.order);
        }
    }

    private final TreeSet<Timer> timers = new TreeSet<>();
    private @Nullable LongSupplier source;
    private Runnable onEarlierDeadline = () -> {};

    /** The time, while it is virtual; and then how far it is ahead of its source. */
    private long virtualNanos;

    private long scheduled;

    private Clock() {}

    public static Clock virtual() {
        return new Clock();
    }

    /** Goes on from the present moment in real time. {@code onEarlierDeadline} runs when the first timer comes nearer. */
    public void follow(LongSupplier nanos, Runnable onEarlierDeadline) {
        this.virtualNanos = nanos() - nanos.getAsLong();
        this.source = nanos;
        this.onEarlierDeadline = onEarlierDeadline;
    }

    public boolean isVirtual() {
        return source == null;
    }

    public long nanos() {
        return source == null ? virtualNanos : virtualNanos + source.getAsLong();
    }

    public Timer schedule(long delayNanos, Runnable task) {
        Timer timer = new Timer(nanos() + delayNanos, task);
        boolean first = timer.dueNanos < nextDeadlineNanos();
        timers.add(timer);
        if (first) {
            onEarlierDeadline.run();
        }
        return timer;
    }

    /** When the first timer is due, or {@link #NEVER}. */
    public long nextDeadlineNanos() {
        return timers.isEmpty() ? NEVER : timers.first().dueNanos;
    }

    public void runDue() {
        runUntil(nanos());
    }

    /** Moves time forward at once, running each timer at its own moment. */
    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalStateException("time moves only forward");
        }
        long end = nanos() + duration.toNanos();
        runUntil(end);
        skipTo(end);
        onEarlierDeadline.run();
    }

    private void skipTo(long nanos) {
        virtualNanos += Math.max(0, nanos - nanos());
    }

    /** Runs the first timer if it is due by {@code limitNanos}, moving virtual time to it. */
    public boolean step(long limitNanos) {
        if (timers.isEmpty() || timers.first().dueNanos > limitNanos) {
            return false;
        }
        Timer timer = timers.removeFirst();
        skipTo(timer.dueNanos);
        timer.task.run();
        return true;
    }

    private void runUntil(long endNanos) {
        while (nextDeadlineNanos() <= endNanos && step(endNanos)) {
            // Each step may schedule more.
        }
    }
}
