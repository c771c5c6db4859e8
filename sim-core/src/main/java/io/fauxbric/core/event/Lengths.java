package io.fauxbric.core.event;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Numbers;
import java.time.Duration;
import java.util.Optional;

/** The optional {@code for 2s} at the end of a fault. */
final class Lengths {
    private Lengths() {}

    static void endAfter(Cluster cluster, Optional<Duration> length, Runnable end) {
        length.ifPresent(time -> cluster.clock().schedule(time.toNanos(), end));
    }

    static String format(Optional<Duration> length) {
        return length.map(time -> " for " + Numbers.format(time)).orElse("");
    }
}
