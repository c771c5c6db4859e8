package io.fauxbric.gni.device;

import io.fauxbric.core.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A process whose address space is the segments that it has allocated. */
final class InProcessDoor implements Door, Memory {
    private final NavigableMap<Long, MemorySegment> segments = new TreeMap<>();
    private @Nullable String killedFor;

    MemorySegment allocate(long bytes) {
        MemorySegment pages = Arena.ofAuto().allocate(Math.ceilDiv(bytes, PAGE_BYTES) * PAGE_BYTES, PAGE_BYTES);
        segments.put(pages.address(), pages);
        return pages.asSlice(0, bytes);
    }

    @Override
    public Memory memory() {
        return this;
    }

    @Override
    public boolean hasPages(long address, long bytes, boolean writable) {
        return view(address, bytes) != null;
    }

    @Override
    public void kill(String why) {
        killedFor = why;
    }

    void checkAlive() {
        if (killedFor != null) {
            throw new IllegalStateException("the driver killed this process: " + killedFor);
        }
    }

    @Override
    public Result read(long address, MemorySegment to) {
        return copy(view(address, to.byteSize()), to);
    }

    @Override
    public Result write(long address, MemorySegment from) {
        return copy(from, view(address, from.byteSize()));
    }

    private static Result copy(@Nullable MemorySegment from, @Nullable MemorySegment to) {
        if (from == null || to == null) {
            return Result.FAULT;
        }
        to.copyFrom(from);
        return Result.DONE;
    }

    @Override
    public @Nullable MemorySegment view(long address, long bytes) {
        Map.Entry<Long, MemorySegment> below = segments.floorEntry(address);
        return below != null && bytes <= below.getValue().byteSize() - (address - below.getKey())
                ? below.getValue().asSlice(address - below.getKey(), bytes)
                : null;
    }
}
