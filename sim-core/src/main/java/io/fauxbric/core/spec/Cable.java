package io.fauxbric.core.spec;

/** A link between two ports. */
public record Cable(PortName one, PortName other) {}
