package io.fauxbric.checks.verbs.bench;

/** The ways to name a piece of a {@link Bench}'s memory. */
public enum Key {
    /** Has every right. */
    GOOD,
    /** Has only remote read. */
    READ_ONLY,
    /** Has only local write. */
    LOCAL_ONLY,
    /** Belongs to another protection domain. */
    FOREIGN,
    /** Was deregistered. */
    STALE,
    /** Has every right, but the address is the region's last byte, or last word for a remote one. */
    OUTSIDE
}
