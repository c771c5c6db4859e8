package io.fauxbric.scenarios.replay;

import java.time.Duration;

/**
 * When a line was written.
 *
 * @param dated whether {@code nanos} counts from New Year on a wall clock; if not, from the file's first line
 */
record Stamp(boolean dated, long nanos) {
    Stamp plus(Duration later) {
        return new Stamp(dated, nanos + later.toNanos());
    }
}
