package io.fauxbric.core;

import java.util.ArrayList;
import java.util.List;

/**
 * The routes whose latest packets are not on their ports' counters yet. They are put there before a counter is read, so
 * a message costs the same over any number of hops, and two cores do not fight over the ports that they share.
 */
final class Traffic {
    private static final int MAX_ROUTES = 4096;

    private final List<Route> uncounted = new ArrayList<>(0);
    private int watches;

    /** Whether an event is waiting for a port's packets, which must then be counted as they go. */
    boolean isWatched() {
        return watches > 0;
    }

    void watchAdded() {
        count();
        watches++;
    }

    void watchFired() {
        watches--;
    }

    void countLater(Route route) {
        if (uncounted.size() == MAX_ROUTES) {
            count();
        }
        uncounted.add(route);
    }

    void count() {
        if (!uncounted.isEmpty()) {
            uncounted.forEach(Route::countCarried);
            uncounted.clear();
        }
    }
}
