package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Uverbs.Wc;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.device.CompletionStore;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A completion queue that the program polls by itself. */
public final class CompletionRing implements CompletionStore {
    private final Ring ring;
    private int producer;

    public CompletionRing(RingMemory memory, int capacity) {
        this.ring = memory.allocate(capacity, Wc.BYTES);
    }

    public MemorySegment mmInfo() {
        return ring.mmInfo();
    }

    @Override
    public void add(Completion completion) {
        MemorySegment wc = ring.entry(producer);
        Wc.WR_ID.set(wc, completion.id());
        Wc.STATUS.set(wc, completion.status().code());
        Wc.OPCODE.set(wc, completion.kind().code());
        Wc.BYTE_LEN.set(wc, completion.bytes());
        Wc.IMM_DATA.set(wc, networkOrder(completion.flags(), completion.immediate()));
        Wc.QP_NUM.set(wc, completion.qpNumber());
        Wc.SRC_QP.set(wc, completion.sourceQp());
        Wc.WC_FLAGS.set(wc, completion.flags());
        Wc.PKEY_INDEX.set(wc, completion.pkeyIndex());
        Wc.SLID.set(wc, completion.sourceLid());
        Wc.SL.set(wc, completion.serviceLevel());
        Wc.DLID_PATH_BITS.set(wc, completion.pathBits());
        ring.setProducer(++producer);
    }

    /** An immediate value is big-endian; an invalidated key, in the same field, is not. */
    private static int networkOrder(int flags, int value) {
        return (flags & Completion.WITH_IMMEDIATE) != 0 ? Integer.reverseBytes(value) : value;
    }

    @Override
    public int size() {
        return (producer - ring.consumer()) & ring.mask;
    }

    @Override
    public void moveTo(CompletionStore resized) {
        CompletionRing other = (CompletionRing) resized;
        for (int left = Math.min(size(), other.ring.mask); left > 0; left--) {
            other.ring.entry(other.producer++).copyFrom(ring.entry(producer - left));
        }
        other.ring.setProducer(other.producer);
    }

    @Override
    public @Nullable Completion take() {
        throw new UnsupportedOperationException("only the program polls this queue");
    }

    @Override
    public void release() {
        ring.release();
    }
}
