package io.fauxbric.checks.verbs.bench;

import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A bench's memory, and the regions that are registered over it. */
public final class Memory {
    /** Never written, and longer than any MTU. */
    public static final int SOURCE = 0;
    /** The size of each area after the source. */
    public static final int AREA = 1024;
    /** For a peer's writes, reads and atomics. */
    public static final int REMOTE = 4352;
    /** Four areas for receives and fetched data. */
    public static final int LOCAL = REMOTE + AREA;

    private static final int REGISTERED = LOCAL + 4 * AREA;
    private static final Set<Access> EVERY_RIGHT = EnumSet.range(Access.LOCAL_WRITE, Access.MW_BIND);
    // The last area is not registered, so that an overrun shows.
    private static final byte[] PATTERN = new byte[REGISTERED + AREA];

    static {
        new SplittableRandom(1).nextBytes(PATTERN);
    }

    private final Bench bench;
    private final MemorySegment bytes;
    private final Map<Key, MemoryRegion> regions = new EnumMap<>(Key.class);

    Memory(Bench bench, Arena arena) {
        this.bench = bench;
        bytes = arena.allocate(PATTERN.length, 4096).copyFrom(MemorySegment.ofArray(PATTERN));
    }

    /** What every bench's memory holds at first. */
    public static MemorySegment initial() {
        return MemorySegment.ofArray(PATTERN.clone());
    }

    public MemorySegment bytes() {
        return bytes;
    }

    public MemoryRegion region(Key key) {
        return regions.computeIfAbsent(key == Key.OUTSIDE ? Key.GOOD : key, this::register);
    }

    public Sge local(Key key, int offset, int length) {
        return new Sge(
                bytes.address() + (key == Key.OUTSIDE ? REGISTERED - 1 : offset),
                length,
                region(key).localKey());
    }

    public RemoteAddress remote(Key key, int offset) {
        return new RemoteAddress(
                bytes.address() + (key == Key.OUTSIDE ? REGISTERED - Long.BYTES : offset),
                region(key).remoteKey());
    }

    /** Takes over what {@code expected} holds in the first bytes of these buffers, as far as the device may write them. */
    void excuse(List<Sge> buffers, long count, MemorySegment expected) {
        long left = count;
        for (Sge buffer : buffers) {
            long offset = buffer.address() - bytes.address();
            long length = Math.min(left, Math.min(buffer.length(), REGISTERED - offset));
            if (isWritable(buffer.localKey())) {
                MemorySegment.copy(expected, offset, bytes, offset, length);
            }
            left -= length;
        }
    }

    private boolean isWritable(int localKey) {
        return Stream.of(Key.GOOD, Key.LOCAL_ONLY)
                .anyMatch(key -> regions.containsKey(key) && region(key).localKey() == localKey);
    }

    private MemoryRegion register(Key key) {
        ProtectionDomain domain =
                key == Key.FOREIGN ? bench.own(bench.target.context().allocateDomain()) : bench.domain;
        MemoryRegion region = domain.register(
                bytes.asSlice(0, REGISTERED),
                switch (key) {
                    case READ_ONLY -> Set.of(Access.REMOTE_READ);
                    case LOCAL_ONLY -> Set.of(Access.LOCAL_WRITE);
                    default -> bench.target.device().maxMw() > 0 ? EVERY_RIGHT : Access.READ_WRITE;
                });
        if (key != Key.STALE) {
            return bench.own(region);
        }
        region.close();
        return region;
    }
}
