package io.fauxbric.bridge.server;

/** Carries out one kind of call that the shim posts without waiting. It runs with the cluster's lock held. */
@FunctionalInterface
public interface PostHandler {
    /** The arguments are untrusted. An {@link io.fauxbric.core.base.ErrnoException} reaches nobody. */
    void handle(long first, long second, long third);
}
