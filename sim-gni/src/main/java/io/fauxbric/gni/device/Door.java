package io.fauxbric.gni.device;

import io.fauxbric.core.memory.Memory;

/** What differs between a program in this process and one behind the bridge. */
public interface Door {
    Memory memory();

    /** Whether the process has these whole pages, with that access. May let go of the cluster's lock. */
    boolean hasPages(long address, long bytes, boolean writable);

    /** Says that a poll of this may now have another answer. */
    default void changed(Pollable source) {}

    /** Asks for all {@link Pollable#take} calls that are owed, of any process, before a lack of room has an effect. */
    default void collect() {}

    /** Says that the process has a request under way. */
    default void launched() {}

    /** The driver's answer to a fatal transaction error. */
    void kill(String why);
}
