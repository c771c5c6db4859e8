package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A modelled completion queue. */
public final class SimCq extends Resource implements CompletionQueue {
    private static final Duration EMPTY_POLL = Duration.ofNanos(1000);

    private enum Armed {
        NO,
        SOLICITED,
        ANY
    }

    private CompletionStore store;
    private int capacity;
    private long added;
    private @Nullable HeldCompletions held;
    /** How many completions have been shown since the last solicited or failed one. */
    private long sinceSolicited = Integer.MAX_VALUE;

    private long sinceNotified;
    private boolean overrun;
    private Armed armed = Armed.NO;
    private int notifications;
    private Runnable onNotify = () -> notifications++;

    SimCq(SimContext context, int capacity) {
        super(context, Attributes.MAX_CQ, QpSizes.pages(capacity), List.of());
        this.capacity = capacity;
        this.store = allocate(() -> context.door().completions(capacity));
    }

    static int capacityFor(Hca hca, int entries) {
        return QpSizes.ringCapacity(hca, Attributes.MAX_CQE, entries);
    }

    public CompletionStore store() {
        return store;
    }

    /** Sends notifications there, and not to {@link #awaitNotification}. */
    public void onNotify(Runnable action) {
        onNotify = action;
    }

    /** Returns false if the queue has overrun, and the completion is lost. */
    boolean add(Completion completion, boolean solicited, @Nullable Chaos chaos) {
        if (!overrun && unpolled() >= capacity) {
            overrun = true;
            context.inspector().ifPresent(inspector -> inspector.overran(this));
            report(AsyncEvent.Type.CQ_ERR);
        }
        if (overrun) {
            return false;
        }
        added++;
        if (chaos != null && completion.status() == Completion.Status.SUCCESS) {
            hold(chaos.completionDelayNanos(), completion, solicited);
        } else {
            showHeld();
            show(completion, solicited);
        }
        return true;
    }

    private void hold(long nanos, Completion completion, boolean solicited) {
        held = held != null ? held : new HeldCompletions(hca.clock);
        held.add(nanos, () -> show(completion, solicited));
    }

    /** Comes before an error or a change of state, which must not overtake the completions before it. */
    void showHeld() {
        if (held != null) {
            held.showAll();
        }
    }

    private int unpolled() {
        return store.size() + (held == null ? 0 : held.size());
    }

    private void show(Completion completion, boolean solicited) {
        hca.calls.completed(completion);
        store.add(completion);
        sinceSolicited = solicited || completion.status() != Completion.Status.SUCCESS ? 0 : sinceSolicited + 1;
        sinceNotified++;
        notifyOfLast(1);
    }

    private void notifyOfLast(long completions) {
        if (armed == Armed.ANY ? completions > 0 : armed == Armed.SOLICITED && sinceSolicited < completions) {
            armed = Armed.NO;
            sinceNotified = 0;
            onNotify.run();
        }
    }

    /** How many completions it has ever been given. */
    long added() {
        return added;
    }

    /** How many of those the program has taken. */
    long polled() {
        return added - unpolled();
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public Optional<Completion> poll() {
        return await(hca.clock.isVirtual() ? EMPTY_POLL : Duration.ZERO);
    }

    @Override
    public Optional<Completion> await(Duration limit) {
        // The flushes of a removed adapter can still be polled, as they are in the program's own memory.
        return context.await(limit, () -> {
            if (isClosed()) {
                checkOpen();
            }
            if (context.inspector != null) {
                context.inspector.beforePoll(this, 1);
            }
            return store.size() == 0
                    ? Optional.<Completion>empty()
                    : hca.calls.call(Verb.POLL_CQ, 0, null, () -> Optional.ofNullable(store.take()));
        });
    }

    @Override
    public void arm(boolean solicitedOnly) {
        run(Verb.REQ_NOTIFY_CQ, solicitedOnly, () -> {
            armed = solicitedOnly && armed != Armed.ANY ? Armed.SOLICITED : Armed.ANY;
            notifyOfLast(hca.notifiesOfUnpolled ? Math.min(store.size(), sinceNotified) : 0);
        });
    }

    @Override
    public boolean awaitNotification(Duration limit) {
        return context.await(limit, () -> notifications > 0 ? Optional.of(notifications--) : Optional.<Integer>empty())
                .isPresent();
    }

    @Override
    public void resize(int entries) {
        run(Verb.RESIZE_CQ, entries, () -> {
            int wanted = capacityFor(hca, entries);
            showHeld();
            if (entries < store.size()) {
                throw Errno.EINVAL.because("the queue holds more than " + entries + " completions");
            }
            pin(QpSizes.pages(wanted));
            CompletionStore resized = context.door().completions(wanted);
            store.moveTo(resized);
            store.release();
            store = resized;
            capacity = wanted;
        });
    }

    @Override
    void release() {
        store.release();
    }
}
