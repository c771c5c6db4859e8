package io.fauxbric.verbs.device;

import io.fauxbric.verbs.ReceiveRequest;
import org.jspecify.annotations.Nullable;

/** The memory of a receive queue. */
public interface ReceiveStore {
    /** For a program that posts through the device, and not straight into this memory. */
    void add(ReceiveRequest request);

    int size();

    @Nullable
    ReceiveRequest take();

    /** Says whether the device must hear of each new receive, through {@link SimQp#receivesPosted}. */
    default void watch(boolean wanted) {}

    default void release() {}
}
