package io.fauxbric.core.memory;

/**
 * A range of memory that has passed its key, bounds and access checks.
 *
 * @param pinned whether hardware would hold its pages even after the program has unmapped them
 */
public record Span(Memory memory, long address, long bytes, boolean pinned) {}
