package io.fauxbric.core.fault;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.trace.Trace;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A cluster's faults. Guarded by its lock. */
public final class Faults {
    private final Trace trace;
    private final long seed;
    private final Map<Adapter, DeviceFaults> devices = new HashMap<>();
    private final LinkFaults links = new LinkFaults();

    public Faults(Trace trace, long seed) {
        this.trace = trace;
        this.seed = seed;
    }

    public DeviceFaults of(Adapter adapter) {
        return devices.computeIfAbsent(adapter, _ -> new DeviceFaults(trace));
    }

    public LinkFaults links() {
        return links;
    }

    /** The draws of one event. They depend on the seed and its words alone, so adding another event changes none. */
    public SplittableRandom chance(Object words) {
        return new SplittableRandom(
                new SplittableRandom(seed).nextLong() + words.toString().hashCode());
    }
}
