package io.fauxbric.core.fault;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.trace.Trace;
import io.fauxbric.core.trace.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What waits for one adapter's calls and requests. The device asks here at each of them. */
public final class DeviceFaults {

    /** Decides how the requests of one queue end. */
    public interface Verdict {
        /** The status that the next request must end with, which uses the verdict up; or null to let it run. */
        @Nullable
        WcStatus next();
    }

    /** A queue pair's two queues. */
    public enum Queue {
        SEND,
        RECEIVE
    }

    private record Watch(Set<Verb> verbs, Consumer<DeviceCall> hook, Runnable release) {}

    private record Pending(Queue queue, Verdict verdict) {}

    private final Trace trace;
    private final List<Watch> before = new ArrayList<>();
    private final List<Watch> after = new ArrayList<>();
    private final List<Pending> verdicts = new ArrayList<>();
    private Runnable onFatal = () -> {};
    private boolean fatal;

    DeviceFaults(Trace trace) {
        this.trace = trace;
    }

    /** Runs {@code hook} before each of these calls, until the returned action is run. It may throw an {@link ErrnoException}. */
    public Runnable before(Set<Verb> verbs, Consumer<DeviceCall> hook) {
        return add(before, verbs, hook);
    }

    /** The same, after each of these calls, whether or not it succeeded. */
    public Runnable after(Set<Verb> verbs, Runnable hook) {
        return add(after, verbs, _ -> hook.run());
    }

    private Runnable add(List<Watch> watches, Set<Verb> verbs, Consumer<DeviceCall> hook) {
        Watch watch = new Watch(verbs, hook, trace.watch(verbs));
        watches.add(watch);
        return () -> {
            if (watches.remove(watch)) {
                watch.release.run();
            }
        };
    }

    /** Throws an {@link ErrnoException} if the call is to fail. */
    public void beforeCall(Verb verb, int qp, @Nullable Object argument) {
        if (!before.isEmpty()) {
            run(before, new DeviceCall(verb, qp, argument));
        }
    }

    public void afterCall(Verb verb) {
        if (!after.isEmpty()) {
            run(after, new DeviceCall(verb, 0, null));
        }
    }

    /** Every hook hears of the call even if one fails it, so that each counts the same calls. */
    private static void run(List<Watch> watches, DeviceCall call) {
        ErrnoException failure = null;
        for (Watch watch : List.copyOf(watches)) {
            try {
                if (watch.verbs.contains(call.verb())) {
                    watch.hook.accept(call);
                }
            } catch (ErrnoException e) {
                failure = Objects.requireNonNullElse(failure, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    public void judge(Queue queue, Verdict verdict) {
        verdicts.add(new Pending(queue, verdict));
    }

    /** The status that the request now starting must end with, if any. */
    public @Nullable WcStatus verdict(Queue queue) {
        if (verdicts.isEmpty()) {
            return null;
        }
        WcStatus first = null;
        for (Pending pending : List.copyOf(verdicts)) {
            WcStatus status = pending.queue == queue ? pending.verdict.next() : null;
            if (status != null) {
                verdicts.remove(pending);
                first = Objects.requireNonNullElse(first, status);
            }
        }
        return first;
    }

    /** Kills the adapter's firmware, for good. */
    public void makeFatal() {
        if (!fatal) {
            fatal = true;
            onFatal.run();
        }
    }

    public boolean isFatal() {
        return fatal;
    }

    public void onFatal(Runnable action) {
        onFatal = action;
    }
}
