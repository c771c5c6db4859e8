package io.fauxbric.verbs.device;

import io.fauxbric.core.memory.Memory;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Rule;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a region. Hardware goes on using pinned pages after they are unmapped, and tells nobody. It shares no copy
 * with another thread, which could not take the lock to report.
 */
record InspectedMemory(Memory plain, SimMr region, Inspector inspector) implements Memory {
    @Override
    public Result read(long address, MemorySegment to) {
        return inspect(plain.read(address, to), "read", address, to);
    }

    @Override
    public Result write(long address, MemorySegment from) {
        return inspect(plain.write(address, from), "write", address, from);
    }

    @Override
    public @Nullable MemorySegment view(long address, long bytes) {
        return plain.view(address, bytes);
    }

    private Result inspect(Result result, String access, long address, MemorySegment bytes) {
        if (result == Result.FAULT && !region.allows(Access.ON_DEMAND)) {
            region.hca.lock.run(() -> inspector.report(
                    Rule.UNMAPPED,
                    region,
                    "the adapter had to " + access + " " + bytes.byteSize() + " bytes at 0x" + Long.toHexString(address)
                            + ", which the process no longer maps"));
        }
        return result;
    }
}
