package io.fauxbric.verbs.device;

import io.fauxbric.verbs.Freedom;
import java.util.Set;
import java.util.SplittableRandom;

/** One queue pair's use of the {@link Freedom}s. Its draws depend on the seed, its adapter and its number alone. */
final class Chaos {
    private static final int LATE_ONE_IN = 2;
    private static final long LONGEST_LATENESS_NANOS = 200_000;
    private static final int STALLS_ONE_IN = 32;
    private static final long LONGEST_STALL_NANOS = 3_000_000;
    private static final int LOST_ONE_IN = 100;

    private final Set<Freedom> freedoms;

    // Under the bridge, sends and completions interleave as the host pleases, so each kind of draw has its own stream.
    private final SplittableRandom starts;
    private final SplittableRandom completions;
    private final SplittableRandom losses;

    Chaos(Set<Freedom> freedoms, SplittableRandom chance) {
        this.freedoms = freedoms;
        this.starts = chance.split();
        this.completions = chance.split();
        this.losses = chance.split();
    }

    /** How long after its posting the next send may start. */
    long startDelayNanos() {
        return delay(Freedom.LATE_DMA, starts, LATE_ONE_IN, LONGEST_LATENESS_NANOS)
                + delay(Freedom.REORDERING, starts, STALLS_ONE_IN, LONGEST_STALL_NANOS);
    }

    long completionDelayNanos() {
        return delay(Freedom.DELAYED_COMPLETIONS, completions, LATE_ONE_IN, LONGEST_LATENESS_NANOS);
    }

    boolean losesDatagram() {
        return freedoms.contains(Freedom.LOST_DATAGRAMS) && losses.nextInt(LOST_ONE_IN) == 0;
    }

    /** It draws even for a freedom that is not taken, so that leaving one out does not change the others. */
    private long delay(Freedom freedom, SplittableRandom chance, int oneIn, long longestNanos) {
        long nanos = chance.nextInt(oneIn) == 0 ? chance.nextLong(longestNanos) : 0;
        return freedoms.contains(freedom) ? nanos : 0;
    }
}
