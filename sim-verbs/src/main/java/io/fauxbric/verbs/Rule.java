package io.fauxbric.verbs;

import io.fauxbric.core.base.Names;
import java.util.EnumSet;
import java.util.Set;

/** A kind of misuse that hardware usually lets pass, and that a strict cluster names. */
public enum Rule {
    /** A send's buffer changed while the adapter could still be reading it. */
    BUFFER_CHANGED,
    /** Registered memory was unmapped, and the adapter still had to read or write it. */
    UNMAPPED,
    /** A region was deregistered while a request that uses it was in flight. */
    DEREGISTERED,
    /** A completion queue had no room for a completion. */
    OVERRUN,
    /** A completion event was read and never acknowledged. */
    UNACKNOWLEDGED,
    /** A program closed a device, or exited, with resources left on it. */
    LEAK;

    public static Set<Rule> all() {
        return EnumSet.allOf(Rule.class);
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
