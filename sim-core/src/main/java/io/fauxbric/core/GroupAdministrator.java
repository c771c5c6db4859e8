package io.fauxbric.core;

import java.util.function.IntConsumer;

/** Whoever keeps a subnet's multicast groups. */
public interface GroupAdministrator {
    /**
     * Asks to join, and returns how to leave, which is to be run once whatever the answer.
     *
     * @param answer gets the group's LID or minus an errno, now or later
     */
    Runnable join(Join join, IntConsumer answer);
}
