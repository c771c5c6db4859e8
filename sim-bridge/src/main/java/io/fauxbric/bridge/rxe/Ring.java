package io.fauxbric.bridge.rxe;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** One shared ring. The program can write anything to it, so its sizes are kept here and its indexes are masked. */
final class Ring {
    private static final VarHandle INT = JAVA_INT.varHandle();

    private final RingMemory home;
    private final long offset;
    private final MemorySegment memory;
    private final int shift;
    final int mask;

    Ring(RingMemory home, long offset, MemorySegment memory, int mask, int shift) {
        this.home = home;
        this.offset = offset;
        this.memory = memory;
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

    MemorySegment entry(int index) {
        return memory.asSlice(Rxe.QueueBuf.BYTES + ((long) (index & mask) << shift), 1L << shift);
    }

    int producer() {
        return (int) INT.getVolatile(memory, (long) Rxe.QueueBuf.PRODUCER_INDEX.offset()) & mask;
    }

    int consumer() {
        return (int) INT.getAcquire(memory, (long) Rxe.QueueBuf.CONSUMER_INDEX.offset()) & mask;
    }

    void setProducer(int index) {
        INT.setRelease(memory, (long) Rxe.QueueBuf.PRODUCER_INDEX.offset(), index & mask);
    }

    void setConsumer(int index) {
        INT.setRelease(memory, (long) Rxe.QueueBuf.CONSUMER_INDEX.offset(), index & mask);
    }

    void release() {
        home.free(offset, memory);
    }
}
