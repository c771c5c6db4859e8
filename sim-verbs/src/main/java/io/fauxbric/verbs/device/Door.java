package io.fauxbric.verbs.device;

import io.fauxbric.verbs.AsyncEvent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What differs between a program in this process and one behind the bridge: where its queues are, and how it hears of events. */
public interface Door {
    CompletionStore completions(int capacity);

    ReceiveStore receives(int capacity, int maxSge);

    LockedMemory lockedMemory();

    /** Who uses this door, for a message. */
    default String process() {
        return "the Java program";
    }

    /** Reports an event about a queue, or if that is null about a port or the whole adapter. */
    void asyncEvent(AsyncEvent.Type type, @Nullable Resource about, int port);

    /** The next event for {@link VerbsContext#awaitEvent}, where this door keeps them. */
    default Optional<AsyncEvent> takeEvent() {
        return Optional.empty();
    }
}
