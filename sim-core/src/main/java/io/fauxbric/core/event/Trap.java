package io.fauxbric.core.event;

import io.fauxbric.core.Cluster;

/** An action that lies in wait for a call, a request or a packet. It has not fired until it has caught one. */
public interface Trap extends Action {
    /** Sets it. {@code sprung} runs each time that it catches something. */
    void set(Cluster cluster, Runnable sprung);

    @Override
    default void apply(Cluster cluster) {
        set(cluster, () -> {});
    }
}
