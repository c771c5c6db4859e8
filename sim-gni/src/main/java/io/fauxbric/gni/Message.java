package io.fauxbric.gni;

/** A short message, which lies in the mailbox at that address until it is released. */
public record Message(int tag, long address) {
    public static final int ANY_TAG = 0xff;
    public static final int MOST_BYTES = 65535;
}
