package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;

/** The memory that one context's rings are in. A program maps each ring from its uverbs file, at the ring's offset. */
public final class RingMemory implements AutoCloseable {
    /** Offsets are never used twice, and only the pages in use take memory. */
    private static final long SPACE_BYTES = 1L << 56;

    private final SharedMemory memory = new SharedMemory("fauxbric-queues", SPACE_BYTES);
    private final MemorySegment pageMapping = memory.map(0, ContextPage.BYTES);
    private final ContextPage page = new ContextPage(pageMapping);
    private long nextOffset = ContextPage.BYTES;

    public ContextPage page() {
        return page;
    }

    public SharedMemory memory() {
        return memory;
    }

    /** A ring that holds at least {@code capacity} entries. */
    Ring allocate(int capacity, int entryBytes) {
        long slots = Long.highestOneBit(Math.max(1, capacity)) * 2;
        int shift = Integer.SIZE - Integer.numberOfLeadingZeros(entryBytes - 1);
        long bytes = Math.ceilDiv(Rxe.QueueBuf.BYTES + (slots << shift), Linux.PAGE_BYTES) * Linux.PAGE_BYTES;
        if (bytes > Integer.MAX_VALUE) {
            throw Errno.ENOMEM.because("a queue can take at most 2 GiB");
        }
        long offset = nextOffset;
        Ring ring = new Ring(this, offset, memory.map(offset, bytes), (int) slots - 1, shift);
        nextOffset += bytes;
        return ring;
    }

    void free(long offset, MemorySegment mapping) {
        SharedMemory.unmap(mapping);
        memory.discard(offset, mapping.byteSize());
    }

    @Override
    public void close() {
        SharedMemory.unmap(pageMapping);
        memory.close();
    }
}
