package io.fauxbric.verbs.cm;

import io.fauxbric.core.time.Clock;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Repeats a step until it is answered, or gives up. */
final class Retries {
    private final Clock clock;
    private Clock.@Nullable Timer timer;
    private Runnable step = () -> {};
    private Runnable giveUp = () -> {};
    private int left;

    Retries(Clock clock) {
        this.clock = clock;
    }

    /** Runs the step now and {@code retries} more times, with a wait after each. It replaces any earlier step. */
    void start(long waitMillis, int retries, Runnable repeated, Runnable exhausted) {
        step = repeated;
        giveUp = exhausted;
        left = retries;
        await(waitMillis);
        step.run();
    }

    /** Only waits. */
    void after(long waitMillis, Runnable task) {
        start(waitMillis, 0, () -> {}, task);
    }

    /** Starts the current wait again, and makes it and the later ones this long. */
    void await(long waitMillis) {
        cancel();
        timer = clock.schedule(TimeUnit.MILLISECONDS.toNanos(waitMillis), () -> {
            if (left-- > 0) {
                await(waitMillis);
                step.run();
            } else {
                giveUp.run();
            }
        });
    }

    void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
