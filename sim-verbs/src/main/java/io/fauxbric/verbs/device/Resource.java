package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.AsyncEvent;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that a program has made on a device. It counts against a limit, and holds on to what it is made from. */
public abstract sealed class Resource permits SimPd, SimCq, SimQp, SimSrq, SimAh, Keyed {
    final SimContext context;
    final Hca hca;

    private final Attribute<Integer> limit;
    private final List<Resource> parents;
    private long pinnedPages;
    private int users;
    private boolean closed;

    /** Check everything else first: this takes the resource's share of the limits. */
    Resource(SimContext context, Attribute<Integer> limit, long pinnedPages, List<Resource> parents) {
        this.context = context;
        this.hca = context.hca();
        this.limit = limit;
        this.parents = parents;
        for (Resource parent : parents) {
            parent.checkOpen();
            if (parent.context != context) {
                throw Errno.EINVAL.because("its parts belong to different contexts");
            }
        }
        hca.take(limit);
        try {
            pin(pinnedPages);
        } catch (ErrnoException e) {
            hca.giveBack(limit);
            throw e;
        }
        parents.forEach(Resource::use);
        context.add(this);
    }

    /** Sets how many pages it keeps pinned. */
    final void pin(long pages) {
        context.door().lockedMemory().pin(pages);
        context.door().lockedMemory().unpin(pinnedPages);
        pinnedPages = pages;
    }

    final void use() {
        users++;
    }

    final void stopUsing() {
        users--;
    }

    public final boolean isUsed() {
        return users > 0;
    }

    final boolean isClosed() {
        return closed;
    }

    final void checkOpen() {
        context.checkOpen();
        if (closed) {
            throw Errno.EINVAL.because("it has been destroyed");
        }
    }

    /** Runs one of the program's calls on it. */
    final <T> T call(Verb verb, @Nullable Object argument, Supplier<T> action) {
        return hca.lock.call(() -> {
            checkOpen();
            return hca.calls.call(verb, qpNumber(), argument, action);
        });
    }

    final void run(Verb verb, @Nullable Object argument, Runnable action) {
        hca.lock.lock();
        try {
            checkOpen();
            hca.calls.run(verb, qpNumber(), argument, action);
        } finally {
            hca.lock.unlock();
        }
    }

    private int qpNumber() {
        return this instanceof SimQp qp ? qp.number() : 0;
    }

    /** Destroys it, unless that has been done. Fails with {@code EBUSY} while something else needs it. */
    public final void close() {
        hca.lock.run(() -> {
            hca.lock.awaitCopies();
            if (!closed) {
                hca.calls.run(destroyer(), qpNumber(), null, () -> {
                    checkUnused();
                    if (context.inspector != null && this instanceof SimMr region) {
                        context.inspector.beforeDeregistering(region);
                    }
                    destroy();
                });
            }
        });
    }

    private Verb destroyer() {
        return switch (this) {
            case SimPd _ -> Verb.DEALLOC_PD;
            case SimCq _ -> Verb.DESTROY_CQ;
            case SimQp _ -> Verb.DESTROY_QP;
            case SimSrq _ -> Verb.DESTROY_SRQ;
            case SimAh _ -> Verb.DESTROY_AH;
            case SimMr _ -> Verb.DEREG_MR;
            case SimMw _ -> Verb.DEALLOC_MW;
        };
    }

    void checkUnused() {
        if (isUsed()) {
            throw Errno.EBUSY.because("it is still in use");
        }
    }

    final void destroy() {
        closed = true;
        release();
        giveBack();
    }

    /** For a constructor's step that takes memory from the door. If there is none, the resource was never made. */
    final <T> T allocate(Supplier<T> step) {
        try {
            return step.get();
        } catch (ErrnoException e) {
            giveBack();
            throw e;
        }
    }

    private void giveBack() {
        parents.forEach(Resource::stopUsing);
        context.door().lockedMemory().unpin(pinnedPages);
        hca.giveBack(limit);
        context.remove(this);
    }

    /** Frees what its own kind holds. */
    abstract void release();

    final void report(AsyncEvent.Type type) {
        hca.calls.reported(type, qpNumber());
        context.door().asyncEvent(type, this, 0);
    }
}
