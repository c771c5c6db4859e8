package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The memory that one context's rings are in. A program maps each ring from its uverbs file, at the ring's offset. */
public final class RingMemory implements AutoCloseable {
    /** Offsets are never used twice, and only the pages in use take memory. */
    private static final long SPACE_BYTES = 1L << 56;

    /** Rings share the server's mappings, of which Linux allows about 65,000 for all clients together. */
    private static final long WINDOW_BYTES = 16 << 20;

    private static final class Window {
        final MemorySegment mapping;
        long usedBytes;
        int rings;

        Window(MemorySegment mapping) {
            this.mapping = mapping;
        }
    }

    private final NavigableMap<Long, Window> windowsByOffset = new TreeMap<>();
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
        Map.Entry<Long, Window> last = windowsByOffset.lastEntry();
        if (last == null
                || last.getValue().usedBytes + bytes > last.getValue().mapping.byteSize()) {
            long size = Math.max(bytes, WINDOW_BYTES);
            last = Map.entry(nextOffset, new Window(memory.map(nextOffset, size)));
            windowsByOffset.put(nextOffset, last.getValue());
            nextOffset += size;
        }
        Window window = last.getValue();
        Ring ring = new Ring(
                this,
                last.getKey() + window.usedBytes,
                window.mapping.asSlice(window.usedBytes, bytes),
                (int) slots - 1,
                shift);
        window.usedBytes += bytes;
        window.rings++;
        return ring;
    }

    void free(long offset, long bytes) {
        memory.discard(offset, bytes);
        Map.Entry<Long, Window> home = Objects.requireNonNull(windowsByOffset.floorEntry(offset));
        if (--home.getValue().rings == 0) {
            SharedMemory.unmap(home.getValue().mapping);
            windowsByOffset.remove(home.getKey());
        }
    }

    @Override
    public void close() {
        SharedMemory.unmap(pageMapping);
        memory.close();
    }
}
