package io.fauxbric.core.event;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.trace.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs an action when some adapters have been called a number of times between them. */
final class CallCount {
    private final Runnable action;
    private final List<Runnable> stops = new ArrayList<>();
    private long remaining;

    CallCount(long count, Runnable action) {
        this.remaining = count;
        this.action = action;
    }

    void start(Cluster cluster, List<? extends Port> ports, Set<Verb> verbs) {
        ports.stream().map(Port::device).distinct().forEach(device -> {
            if (device instanceof Adapter adapter) {
                stops.add(cluster.faults().of(adapter).after(verbs, this::called));
            }
        });
        if (stops.isEmpty()) {
            throw new InputException("it names no adapter, so there are no calls to count");
        }
    }

    private void called() {
        if (--remaining == 0) {
            stops.forEach(Runnable::run);
            action.run();
        }
    }
}
