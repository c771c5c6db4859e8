package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Memory;

/** One of a sequence's two queue pairs. */
enum Side {
    A,
    B;

    Side peer() {
        return this == A ? B : A;
    }

    /** Each side has its own areas, so that requests that run at once never write the same bytes. */
    int receiveArea() {
        return Memory.LOCAL + (this == A ? 0 : Memory.AREA);
    }

    int fetchArea() {
        return receiveArea() + 2 * Memory.AREA;
    }
}
