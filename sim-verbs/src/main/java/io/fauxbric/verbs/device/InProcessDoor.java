package io.fauxbric.verbs.device;

import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.ReceiveRequest;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Queues and events on the Java heap. */
final class InProcessDoor implements Door {
    private final LockedMemory lockedMemory;
    private final Queue<AsyncEvent> events = new ArrayDeque<>(2);

    private record Completions(Queue<Completion> entries) implements CompletionStore {
        @Override
        public void add(Completion completion) {
            entries.add(completion);
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public @Nullable Completion take() {
            return entries.poll();
        }

        @Override
        public void moveTo(CompletionStore resized) {
            entries.forEach(resized::add);
        }
    }

    private record Receives(Queue<ReceiveRequest> entries) implements ReceiveStore {
        @Override
        public void add(ReceiveRequest request) {
            entries.add(request);
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public @Nullable ReceiveRequest take() {
            return entries.poll();
        }
    }

    InProcessDoor(LockedMemory lockedMemory) {
        this.lockedMemory = lockedMemory;
    }

    @Override
    public CompletionStore completions(int capacity) {
        return new Completions(new ArrayDeque<>());
    }

    @Override
    public ReceiveStore receives(int capacity, int maxSge) {
        return new Receives(new ArrayDeque<>());
    }

    @Override
    public LockedMemory lockedMemory() {
        return lockedMemory;
    }

    @Override
    public void asyncEvent(AsyncEvent.Type type, @Nullable Resource about, int port) {
        events.add(new AsyncEvent(type, about instanceof SimQp qp ? qp.number() : port));
    }

    @Override
    public Optional<AsyncEvent> takeEvent() {
        return Optional.ofNullable(events.poll());
    }
}
