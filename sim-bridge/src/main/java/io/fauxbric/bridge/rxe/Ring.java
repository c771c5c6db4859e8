package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.os.SharedWords;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** One shared ring. The program can write anything to it, so its sizes are kept here and its indexes are masked. */
final class Ring {
    private final RingMemory home;
    private final long offset;
    private final MemorySegment memory;
    private final int shift;
    final int mask;
    final ByteBuffer bytes;

    Ring(RingMemory home, long offset, MemorySegment memory, int mask, int shift) {
        this.home = home;
        this.offset = offset;
        this.memory = memory;
        this.bytes = SharedWords.of(memory);
        this.mask = mask;
        this.shift = shift;
        Rxe.QueueBuf.LOG2_ELEM_SIZE.set(memory, shift);
        Rxe.QueueBuf.INDEX_MASK.set(memory, mask);
    }

    /** Where the provider is to map it. */
    MemorySegment mmInfo() {
        MemorySegment info = Struct.zeroed(Rxe.MmInfo.BYTES);
        Rxe.MmInfo.OFFSET.set(info, offset);
        Rxe.MmInfo.SIZE.set(info, (int) memory.byteSize());
        return info;
    }

    /** Where an entry is in {@link #bytes}. */
    int entry(int index) {
        return Rxe.QueueBuf.BYTES + ((index & mask) << shift);
    }

    MemorySegment slice(int at, long length) {
        return memory.asSlice(at, length);
    }

    int entryBytes() {
        return 1 << shift;
    }

    int producer() {
        return SharedWords.acquire(bytes, Rxe.QueueBuf.PRODUCER_INDEX.offset()) & mask;
    }

    int consumer() {
        return SharedWords.acquire(bytes, Rxe.QueueBuf.CONSUMER_INDEX.offset()) & mask;
    }

    void setProducer(int index) {
        SharedWords.release(bytes, Rxe.QueueBuf.PRODUCER_INDEX.offset(), index & mask);
    }

    void setConsumer(int index) {
        SharedWords.release(bytes, Rxe.QueueBuf.CONSUMER_INDEX.offset(), index & mask);
    }

    void release() {
        home.free(offset, memory.byteSize());
    }
}
