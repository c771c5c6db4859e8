package io.fauxbric.gni;

/** One piece of a post: what moves between this process and an endpoint's peer. */
public record Transfer(Endpoint endpoint, Location local, Location remote, long bytes, Atomic atomic) {}
