package io.fauxbric.core.catalogue;

/** Where an attribute's value comes from. */
public enum Provenance {
    /** Seen in a real adapter's output. */
    RECORDED,
    /** Derived, taken from driver source, or borrowed from a similar adapter. */
    ASSUMED,
    /** Given by the user's scenario. */
    SCENARIO
}
