package io.fauxbric.gni.device;

import java.util.Optional;

/** A CQ, an endpoint's mailbox or a domain's datagrams, for a door that answers polls before they are made. */
public interface Pollable {
    /**
     * What a poll would find now.
     *
     * @param waiting the number of events or messages; the rest is about the first of them
     * @param value a CQ's entry, or a message's address
     * @param seen whether the message has been asked for, and so may be released
     */
    record Preview(int waiting, long value, int tag, boolean seen) {
        static final Preview NOTHING = new Preview(0, 0, 0, false);
    }

    /** Empty where only the poll itself can tell, as when it would fail. */
    Optional<Preview> preview();

    /** The program has read the previewed message, and has not released it. */
    default void see() {}

    /** The program has read the previewed event, or released the message. */
    default void take() {}

    /** Whether a thread may be asleep until this changes. */
    boolean canBeAwaited();
}
