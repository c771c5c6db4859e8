package io.fauxbric.verbs;

/** A place in a peer's memory, with the key that opens it. */
public record RemoteAddress(long address, int key) {
    public static final RemoteAddress NONE = new RemoteAddress(0, 0);
}
