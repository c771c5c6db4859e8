package io.fauxbric.bridge.server;

import java.util.Map;

/** A part of the simulated kernel. It registers its handlers and drivers with the {@link Server} when it is made. */
public interface Service {
    /** Adds what programs on the cluster need in their environment. */
    default void configure(Map<String, String> environment) {}

    /** Frees what it holds on the host, after the last call has been answered. */
    default void close() {}
}
