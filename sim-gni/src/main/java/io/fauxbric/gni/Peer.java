package io.fauxbric.gni;

/** A domain's place in its job. */
public record Peer(int nicAddress, int instance) {}
