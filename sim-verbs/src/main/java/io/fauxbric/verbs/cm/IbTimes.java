package io.fauxbric.verbs.cm;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.catalogue.Attributes;

/** The times of the InfiniBand connection protocol. Exponents stand for 4.096 µs times 2 to their power. */
final class IbTimes {
    /** {@code CMA_CM_RESPONSE_TIMEOUT}. */
    static final long RESPONSE_MILLIS = millis(20);

    /** What an MRA asks for: {@code CMA_CM_MRA_SETTING}. */
    static final long SERVICE_MILLIS = millis(24);

    /** {@code CMA_MAX_CM_RETRIES}. */
    static final int RETRIES = 15;

    private static final int LONGEST = 31;

    private IbTimes() {}

    /** Linux's rounding, to a power of two of milliseconds. */
    static long millis(int exponent) {
        return 1L << Math.clamp(exponent - 8L, 0, LONGEST);
    }

    /** The exponent nearest to a round trip plus the responding adapter's delay. */
    static int ackTimeout(Adapter responder, int packetLifetime) {
        int delay = responder.model().get(Attributes.LOCAL_CA_ACK_DELAY);
        int roundTrip = packetLifetime + 1;
        return Math.min(LONGEST, Math.max(delay, roundTrip) + (Math.abs(delay - roundTrip) <= 1 ? 1 : 0));
    }
}
