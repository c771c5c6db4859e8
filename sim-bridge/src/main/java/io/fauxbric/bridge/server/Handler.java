package io.fauxbric.bridge.server;

/** Answers one kind of call from the shim. It runs with the cluster's lock held. */
@FunctionalInterface
public interface Handler {
    /**
     * Returns the call's result: not negative, or minus an errno where failing is routine.
     *
     * @throws io.fauxbric.core.base.ErrnoException to fail the call
     */
    long handle(Call call);
}
