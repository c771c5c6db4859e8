package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.DESCRIPTOR_ERROR;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;

import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** A completion queue, and the requests that have a place in it. */
public final class SimCq implements Cq, Pollable {
    private record Queued(long entry, Runnable onRead) {}

    final SimNic nic;

    private final int capacity;
    private final boolean blocking;
    private final Queue<Queued> events = new ArrayDeque<>();
    private final Map<Integer, Long> postIds = new HashMap<>();
    private int requests;
    private int lastTransaction;
    private boolean overrun;

    SimCq(SimNic nic, int capacity, boolean blocking) {
        this.nic = nic;
        this.capacity = capacity;
        this.blocking = blocking;
    }

    @Override
    public Optional<CqEvent> poll() {
        checkOpen();
        Queued next = events.poll();
        if (next == null) {
            return Optional.empty();
        }
        overrun &= next.entry != CqEntry.OVERRUN;
        next.onRead.run();
        return Optional.of(CqEntry.decode(next.entry));
    }

    @Override
    public Optional<Preview> preview() {
        Queued next = events.peek();
        if (next == null) {
            return isOpen() ? Optional.of(Preview.NOTHING) : Optional.empty();
        }
        return CqEntry.decode(next.entry).code() == ReturnCode.SUCCESS
                ? Optional.of(new Preview(events.size(), next.entry, 0, false))
                : Optional.empty();
    }

    @Override
    public void take() {
        if (isOpen()) {
            poll();
        }
    }

    @Override
    public boolean canBeAwaited() {
        return blocking;
    }

    /** {@code GNI_CqTestEvent}. */
    public ReturnCode test() {
        checkOpen();
        return events.isEmpty()
                ? NOT_DONE
                : events.element().entry == CqEntry.OVERRUN ? ERROR_RESOURCE : ReturnCode.SUCCESS;
    }

    /** Whether a wait for this queue would end now. */
    public boolean endsWait() {
        ERROR_RESOURCE.unless(blocking, "the CQ was not made for blocking");
        return test() != NOT_DONE;
    }

    @Override
    public Completion completed(CqEvent event) {
        checkOpen();
        Long id = postIds.remove(CqEntry.transaction(event.entry()));
        if (id == null) {
            throw DESCRIPTOR_ERROR.because("no post goes with the event");
        }
        return new Completion(id, event.code());
    }

    /** Takes a place for a request, if there is one. */
    boolean reserve() {
        int places = nic.modes.contains(DomainMode.DUAL_EVENTS) ? capacity / 2 : capacity;
        if (requests >= places) {
            nic.door().collect();
        }
        boolean free = requests < places;
        requests += free ? 1 : 0;
        if (blocking) {
            // A thread that waits for the event lands the request.
            nic.door().changed(this);
        }
        return free;
    }

    void release() {
        requests--;
    }

    void addPost(long postId, int eventId, Status status, Runnable onRead) {
        lastTransaction = lastTransaction % (CqEntry.TRANSACTIONS - 1) + 1;
        postIds.put(lastTransaction, postId);
        add(CqEntry.of(CqEvent.Type.POST, eventId, lastTransaction, status), onRead);
    }

    void add(long entry) {
        add(entry, () -> {});
    }

    /** An event that does not fit is lost, and one entry after those that did fit says so. */
    void add(long entry, Runnable onRead) {
        if (events.size() >= capacity) {
            nic.door().collect();
        }
        if (isOpen() && events.size() < capacity) {
            events.add(new Queued(entry, onRead));
        } else {
            onRead.run();
            if (!overrun) {
                overrun = true;
                events.add(new Queued(CqEntry.OVERRUN, () -> {}));
            }
        }
        nic.door().changed(this);
    }

    boolean isOpen() {
        return nic.queues.contains(this);
    }

    private void checkOpen() {
        INVALID_PARAM.unless(isOpen(), "the CQ has been destroyed");
    }

    @Override
    public void close() {
        checkOpen();
        ERROR_RESOURCE.unless(
                nic.endpoints.stream().noneMatch(endpoint -> endpoint.completions == this), "an endpoint uses the CQ");
        destroy();
    }

    void destroy() {
        nic.queues.remove(this);
        events.forEach(event -> event.onRead.run());
        events.clear();
        nic.share.take(Resource.CQ, -1);
        nic.door().changed(this);
    }
}
