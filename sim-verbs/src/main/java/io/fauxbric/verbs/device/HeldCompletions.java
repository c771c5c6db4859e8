package io.fauxbric.verbs.device;

import io.fauxbric.core.time.Clock;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The completions that {@link Chaos} keeps from one queue for a while. They show in the order that they were made in. */
final class HeldCompletions {
    private record Held(long dueNanos, Runnable show) {}

    private final Clock clock;
    private final Queue<Held> held = new ArrayDeque<>();
    private Clock.@Nullable Timer timer;

    HeldCompletions(Clock clock) {
        this.clock = clock;
    }

    int size() {
        return held.size();
    }

    void add(long delayNanos, Runnable show) {
        held.add(new Held(clock.nanos() + delayNanos, show));
        if (held.size() == 1) {
            showUntil(clock.nanos());
        }
    }

    void showAll() {
        showUntil(Clock.NEVER);
    }

    private void showUntil(long nanos) {
        if (timer != null) {
            timer.cancel();
        }
        while (!held.isEmpty() && held.element().dueNanos <= nanos) {
            held.remove().show.run();
        }
        timer = held.isEmpty() ? null : clock.schedule(held.element().dueNanos - nanos, () -> showUntil(clock.nanos()));
    }
}
