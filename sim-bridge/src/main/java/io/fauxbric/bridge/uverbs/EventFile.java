package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A completion channel, or a context's asynchronous events. */
final class EventFile implements OpenFile {
    private record Event(@Nullable Handle about, MemorySegment bytes) {}

    private final Readiness readiness;
    private final boolean completions;
    private final Queue<Event> events = new ArrayDeque<>();
    private boolean ended;

    EventFile(Readiness readiness, boolean completions) {
        this.readiness = readiness;
        this.completions = completions;
    }

    boolean isChannel() {
        return completions;
    }

    void add(@Nullable Handle about, MemorySegment bytes) {
        if (!ended) {
            events.add(new Event(about, bytes));
            signal();
        }
    }

    /** Drops the unread events of an object that is being destroyed. */
    void forget(Handle handle) {
        events.removeIf(event -> event.about == handle);
        signal();
    }

    /** The device is gone: once the events have been read, reads fail. */
    void end() {
        ended = true;
        signal();
    }

    private void signal() {
        readiness.set(ended || !events.isEmpty());
    }

    @Override
    public long read(Call call, long capacity) {
        Event event = events.peek();
        if (event == null) {
            return ended ? -Errno.EIO.number() : WOULD_BLOCK;
        }
        if (capacity < event.bytes.byteSize()) {
            throw Errno.EINVAL.because("the buffer is smaller than an event");
        }
        events.remove();
        if (event.about != null && completions) {
            event.about.completionEventsReported++;
        } else if (event.about != null) {
            event.about.asyncEventsReported++;
        }
        signal();
        return call.reply(event.bytes);
    }

    @Override
    public void release() {
        ended = true;
        events.clear();
    }
}
