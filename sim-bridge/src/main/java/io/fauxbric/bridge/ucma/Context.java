package io.fauxbric.bridge.ucma;

import io.fauxbric.verbs.cm.CmEvent;
import io.fauxbric.verbs.cm.CmHandler;
import io.fauxbric.verbs.cm.CmId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An identifier as a program holds it: on a channel, under a handle. */
final class Context implements CmHandler {
    /** The default of {@code net.rdma_ucm.max_backlog}. */
    private static final int MAX_BACKLOG = 1024;

    final int handle;
    final CmId id;
    final List<Group> groups = new ArrayList<>(0);
    Channel channel;

    /** The program's own name for it. A new connection has none, and hears nothing, until it is accepted. */
    long uid;

    int eventsReported;
    private int backlog;

    Context(int handle, Channel channel, long uid, Function<CmHandler, CmId> id) {
        this.handle = handle;
        this.channel = channel;
        this.uid = uid;
        this.id = id.apply(this);
    }

    void listen(int requests) {
        backlog = requests <= 0 || requests > MAX_BACKLOG ? MAX_BACKLOG : requests;
        id.listen();
    }

    @Override
    public void handle(CmEvent event) {
        if (uid != 0) {
            channel.post(new Notice(this, null, null, Events.encode(event, id, uid, handle)));
        }
    }

    @Override
    public Optional<CmHandler> admit(CmId connection, CmEvent request) {
        if (backlog == 0) {
            return Optional.empty();
        }
        backlog--;
        Context child = channel.open(0, handler -> connection);
        channel.post(new Notice(this, child, null, Events.encode(request, id, uid, child.handle)));
        return Optional.of(child);
    }

    /** The backlog counts only the requests that the program has not read. */
    void reported(Notice notice) {
        eventsReported++;
        if (notice.request() != null) {
            backlog++;
        }
        if (notice.group() != null) {
            notice.group().eventsReported++;
        }
    }
}
