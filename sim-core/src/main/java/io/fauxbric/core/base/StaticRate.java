package io.fauxbric.core.base;

import java.util.List;

/** The codes that path records and address handles give rates in: {@code enum ib_rate}. */
public final class StaticRate {
    private static final List<Integer> DECI_GBPS = List.of(
            0, 0, 25, 100, 300, 50, 200, 400, 600, 800, 1200, 140, 560, 1120, 1680, 250, 1000, 2000, 3000, 280, 500,
            4000, 6000, 8000, 12000);

    private StaticRate() {}

    /** The code of the highest rate that is no more than this many tenths of a Gb/s. */
    public static int code(int deciGbps) {
        return DECI_GBPS.indexOf(DECI_GBPS.stream()
                .filter(rate -> rate <= deciGbps)
                .max(Integer::compare)
                .orElseThrow());
    }

    /** 0 for a code that has no rate. */
    public static int deciGbps(int code) {
        return code < DECI_GBPS.size() ? DECI_GBPS.get(code) : 0;
    }
}
