package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A modelled shared receive queue. */
public final class SimSrq extends Resource implements SharedReceiveQueue {
    final SimPd pd;

    private final ReceiveQueue queue;
    private int limit;

    SimSrq(SimPd pd, int capacity, int maxSge) {
        super(pd.context, Attributes.MAX_SRQ, QpSizes.pages(capacity), List.of(pd));
        this.pd = pd;
        this.queue = new ReceiveQueue(allocate(() -> context.door().receives(capacity, maxSge)), capacity, maxSge);
    }

    public ReceiveStore store() {
        return queue.store();
    }

    public int maxSge() {
        return queue.maxSge();
    }

    @Nullable
    ReceiveRequest take() {
        ReceiveRequest request = store().take();
        if (request != null && store().size() < limit) {
            limit = 0;
            report(AsyncEvent.Type.SRQ_LIMIT_REACHED);
        }
        return request;
    }

    @Override
    public int capacity() {
        return queue.capacity();
    }

    @Override
    public void post(ReceiveRequest request) {
        run(Verb.POST_SRQ_RECV, request, () -> queue.post(request));
    }

    @Override
    public void arm(int wanted) {
        run(Verb.MODIFY_SRQ, wanted, () -> {
            if (Integer.compareUnsigned(wanted, capacity()) > 0) {
                throw Errno.EINVAL.because("the limit is above the queue's size");
            }
            limit = wanted;
        });
    }

    @Override
    public int limit() {
        return call(Verb.QUERY_SRQ, null, () -> limit);
    }

    @Override
    void release() {
        store().release();
    }
}
