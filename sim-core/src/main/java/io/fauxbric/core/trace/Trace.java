package io.fauxbric.core.trace;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's trace. It always keeps the last few calls, failures and events. Packets and successful completions are
 * made into entries only while somebody {@linkplain #listen listens}. Guarded by the cluster's lock.
 */
public final class Trace {
    private static final int KEPT = 32;

    private final @Nullable TraceEntry[] last = new TraceEntry[KEPT];
    private final List<Consumer<TraceEntry>> listeners = new ArrayList<>();
    private final List<Set<Verb>> watches = new ArrayList<>();
    private Runnable onWatchesChanged = () -> {};
    private long added;
    private boolean detailed;

    public void add(TraceEntry entry) {
        last[(int) (added++ & (KEPT - 1))] = entry;
        if (!listeners.isEmpty()) {
            listeners.forEach(listener -> listener.accept(entry));
        }
    }

    /** Whether packets and successful completions are wanted too. */
    public boolean isDetailed() {
        return detailed;
    }

    /** The last entries, oldest first. */
    public List<TraceEntry> last() {
        List<TraceEntry> entries = new ArrayList<>();
        for (long i = Math.max(0, added - KEPT); i < added; i++) {
            entries.add(Objects.requireNonNull(last[(int) (i % KEPT)]));
        }
        return entries;
    }

    /** Hands every entry from now on to {@code listener}, with the cluster's lock held. */
    public void listen(Consumer<TraceEntry> listener) {
        overhear(listener);
        detailed = true;
        watch(EnumSet.allOf(Verb.class));
    }

    /** As {@link #listen}, for only the entries that are made anyway, so that programs keep their speed. */
    public void overhear(Consumer<TraceEntry> listener) {
        listeners.add(listener);
    }

    /** Says that every call of these kinds must reach the device, until the returned action is run. */
    public Runnable watch(Set<Verb> verbs) {
        watches.add(verbs);
        onWatchesChanged.run();
        return () -> {
            watches.remove(verbs);
            onWatchesChanged.run();
        };
    }

    public boolean isWatched(Verb verb) {
        return watches.stream().anyMatch(verbs -> verbs.contains(verb));
    }

    /** For the door whose programs post receives and poll without a call, unless they are told to make one. */
    public void onWatchesChanged(Runnable action) {
        onWatchesChanged = action;
        action.run();
    }
}
