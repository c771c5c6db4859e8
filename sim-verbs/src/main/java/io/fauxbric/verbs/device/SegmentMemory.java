package io.fauxbric.verbs.device;

import io.fauxbric.core.memory.Memory;
import io.fauxbric.core.memory.Span;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java segment, at its own addresses. */
record SegmentMemory(MemorySegment segment) implements Memory {
    /** All of a segment, as the source or target of a copy. */
    static List<Span> spans(MemorySegment segment) {
        return List.of(new Span(new SegmentMemory(segment), segment.address(), segment.byteSize(), false));
    }

    @Override
    public Result read(long address, MemorySegment to) {
        MemorySegment range = view(address, to.byteSize());
        if (range != null) {
            to.copyFrom(range);
        }
        return range != null ? Result.DONE : Result.FAULT;
    }

    @Override
    public Result write(long address, MemorySegment from) {
        MemorySegment range = view(address, from.byteSize());
        if (range != null) {
            range.copyFrom(from);
        }
        return range != null ? Result.DONE : Result.FAULT;
    }

    @Override
    public @Nullable MemorySegment view(long address, long bytes) {
        return segment.scope().isAlive() ? segment.asSlice(address - segment.address(), bytes) : null;
    }
}
