package io.fauxbric.gni.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Resource;
import java.util.Map;

/**
 * The figures of one generation.
 *
 * @param eventIdMask the bits of an endpoint's event data that an event keeps
 * @param nicNanos the latency of the two NICs, without the routers between them
 * @param deviceTotals what the NIC has for all jobs together
 */
record Chip(
        Generation generation,
        int eventIdMask,
        long nicNanos,
        long hopNanos,
        double bytesPerNano,
        Map<Resource, Long> deviceTotals,
        Map<Resource, Long> jobLimits) {
    /** The limits are from the logs of an XC. */
    private static final Chip ARIES = new Chip(
            Generation.ARIES,
            0xff_ffff,
            700,
            100,
            10.2,
            Map.of(Resource.MDD, 4095L, Resource.CQ, 2047L, Resource.FMA, 127L, Resource.CE, 4L),
            Map.of(
                    Resource.MDD,
                    3686L,
                    Resource.CQ,
                    2037L,
                    Resource.FMA,
                    123L,
                    Resource.SFMA,
                    123L,
                    Resource.CE,
                    4L,
                    Resource.DLA,
                    15360L,
                    Resource.IOMMU,
                    1L << 30));

    /** No log gives Gemini's limits, so they are those of Aries, less what it does not have. */
    private static final Chip GEMINI = new Chip(
            Generation.GEMINI,
            -1,
            700,
            105,
            8.3,
            Map.of(Resource.MDD, 4095L, Resource.CQ, 2047L, Resource.FMA, 127L),
            Map.of(Resource.MDD, 3686L, Resource.CQ, 2037L, Resource.FMA, 123L, Resource.SFMA, 123L));

    static Chip of(Adapter adapter) {
        return adapter.model().get(Attributes.PROTOCOL) == Protocol.ARIES ? ARIES : GEMINI;
    }
}
