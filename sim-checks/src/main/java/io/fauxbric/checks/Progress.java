package io.fauxbric.checks;

import io.fauxbric.bridge.os.Linux;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, if that is a terminal, from when some work has taken a second until it ends. */
public final class Progress implements AutoCloseable {
    private static final Duration QUIET = Duration.ofSeconds(1);
    private static final int UNCOUNTED = -1;
    private static final int COLUMNS = 79;
    private static final int STANDARD_ERROR = 2;

    private final Thread timer;
    private @Nullable ProgressBar bar;
    private long done;
    private boolean closed;

    public Progress(String task, long steps) {
        timer = Thread.ofPlatform().daemon().name("fauxbric-progress").start(() -> {
            try {
                Thread.sleep(QUIET);
                show(task, steps);
            } catch (InterruptedException _) {
                // The work was quick.
            }
        });
    }

    /** For work that has no steps to count: the bar shows that it goes on, and for how long. */
    public static Progress of(String task) {
        return new Progress(task, UNCOUNTED);
    }

    public synchronized void step() {
        stepTo(done + 1);
    }

    public synchronized void stepTo(long steps) {
        done = steps;
        if (bar != null) {
            bar.stepTo(steps);
        }
    }

    private synchronized void show(String task, long steps) {
        if (!closed && Linux.isTerminal(STANDARD_ERROR)) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(steps)
                    .startsFrom(0, QUIET)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(line -> System.err.print("\r" + line), COLUMNS))
                    .build()
                    .stepTo(done);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.interrupt();
        if (bar != null) {
            bar.close();
            System.err.print("\r" + " ".repeat(COLUMNS) + "\r");
        }
    }
}
