package io.fauxbric.verbs;

/** One piece of a scatter or gather list. The length is unsigned. */
public record Sge(long address, int length, int localKey) {}
