package io.fauxbric.verbs.device;

import io.fauxbric.verbs.Completion;
import org.jspecify.annotations.Nullable;

/** The memory of a completion queue. The device never adds more than the capacity that it was made for. */
public interface CompletionStore {
    void add(Completion completion);

    /** Has the next completion carry bytes, which reach that address when it is polled. False if it cannot. */
    default boolean carry(long address, byte[] bytes) {
        return false;
    }

    /** Drops a queue pair's unpolled completions that carry bytes, since the program may now free their buffers. */
    default void withdrawCarried(int qpNumber) {}

    /** How many the program has not polled yet. */
    int size();

    @Nullable
    Completion take();

    /** Hands what has not been polled to a larger or smaller store of the same door. */
    void moveTo(CompletionStore resized);

    default void release() {}
}
