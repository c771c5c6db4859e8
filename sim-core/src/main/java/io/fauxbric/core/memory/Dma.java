package io.fauxbric.core.memory;

import io.fauxbric.core.ClusterLock;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Copies between scatter lists, in whichever address spaces. */
public final class Dma {
    /** Small enough to stay in a core's cache between the two copies. */
    private static final int CHUNK_BYTES = 128 * 1024;
    /** Datagrams and atomic operations are shorter, and rely on the lock being kept. */
    private static final int BULK_BYTES = 16 * 1024;

    private static final ThreadLocal<MemorySegment> BOUNCE =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(CHUNK_BYTES, Memory.PAGE_BYTES));

    public enum Outcome {
        DONE,
        SOURCE_FAULT,
        TARGET_FAULT,
        GONE
    }

    private Dma() {}

    /** Copies all of {@code from} to {@code to}, from {@code skip} bytes into it. May let go of the lock. */
    public static Outcome copy(ClusterLock lock, List<Span> from, List<Span> to, long skip, long bytes) {
        return bytes < BULK_BYTES ? copy(from, to, skip) : copyUnlocked(lock, from, to, skip);
    }

    /** As {@link #copy}, for a caller that can let go of the lock for a short copy too. */
    public static Outcome copyUnlocked(ClusterLock lock, List<Span> from, List<Span> to, long skip) {
        return lock.copyUnlocked(() -> copy(from, to, skip));
    }

    private static Outcome copy(List<Span> from, List<Span> to, long skip) {
        int targetIndex = 0;
        long targetOffset = skip;
        for (int i = 0; i < from.size(); i++) {
            Span source = from.get(i);
            for (long offset = 0; offset < source.bytes(); ) {
                while (targetOffset >= to.get(targetIndex).bytes()) {
                    targetOffset -= to.get(targetIndex++).bytes();
                }
                Span target = to.get(targetIndex);
                long bytes = Math.min(source.bytes() - offset, target.bytes() - targetOffset);
                Outcome outcome =
                        copy(source, source.address() + offset, target, target.address() + targetOffset, bytes);
                if (outcome != Outcome.DONE) {
                    return outcome;
                }
                offset += bytes;
                targetOffset += bytes;
            }
        }
        return Outcome.DONE;
    }

    private static Outcome copy(Span source, long sourceAddress, Span target, long targetAddress, long bytes) {
        if (bytes <= CHUNK_BYTES) {
            return copyChunk(source, sourceAddress, target, targetAddress, bytes);
        }
        // Nobody helps with the last chunk, so it is kept short.
        long body = bytes - Memory.PAGE_BYTES;
        int last = (int) Math.ceilDiv(body, CHUNK_BYTES);
        return new SharedCopy(last + 1, chunk -> {
                    long start = Math.min(body, (long) chunk * CHUNK_BYTES);
                    long end = chunk == last ? bytes : Math.min(body, start + CHUNK_BYTES);
                    return copyChunk(source, sourceAddress + start, target, targetAddress + start, end - start);
                })
                .run(target.memory());
    }

    private static Outcome copyChunk(Span source, long sourceAddress, Span target, long targetAddress, long bytes) {
        MemorySegment sourceView = source.memory().view(sourceAddress, bytes);
        MemorySegment targetView = target.memory().view(targetAddress, bytes);
        if (sourceView != null && targetView != null) {
            targetView.copyFrom(sourceView);
            return Outcome.DONE;
        }
        MemorySegment bounce = BOUNCE.get().asSlice(0, bytes);
        Memory.Result read = source.memory().read(sourceAddress, bounce);
        if (read != Memory.Result.DONE) {
            return read == Memory.Result.GONE ? Outcome.GONE : Outcome.SOURCE_FAULT;
        }
        return switch (target.memory().write(targetAddress, bounce)) {
            case DONE -> Outcome.DONE;
            case GONE -> Outcome.GONE;
            // Hardware would write to the pages that it pinned, which the program can no longer see.
            case FAULT -> target.pinned() ? Outcome.DONE : Outcome.TARGET_FAULT;
        };
    }
}
