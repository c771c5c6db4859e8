package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Uverbs.Wc;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.device.CompletionStore;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A completion queue that the program polls by itself. */
public final class CompletionRing implements CompletionStore {
    private final Ring ring;
    private final ContextPage page;
    private int producer;
    /** Of the parcel for the next completion, or 0. */
    private int ticket;

    public CompletionRing(RingMemory memory, int capacity) {
        this.ring = memory.allocate(capacity, Wc.BYTES);
        this.page = memory.page();
    }

    public MemorySegment mmInfo() {
        return ring.mmInfo();
    }

    @Override
    public boolean carry(long address, byte[] bytes) {
        page.discard(ticket);
        ticket = page.pack(address, bytes);
        return ticket != 0;
    }

    /** The shim frees the parcels, since it may be polling them now. */
    @Override
    public void withdrawCarried(int qpNumber) {
        for (int left = size(); left > 0; left--) {
            int wc = ring.entry(producer - left);
            int carried = Wc.VENDOR_ERR.get(ring.bytes, wc);
            if (carried != 0 && Wc.QP_NUM.get(ring.bytes, wc) == qpNumber) {
                Wc.VENDOR_ERR.set(ring.bytes, wc, carried | ContextPage.WITHDRAWN);
            }
        }
    }

    @Override
    public void add(Completion completion) {
        ByteBuffer bytes = ring.bytes;
        int wc = ring.entry(producer);
        Wc.WR_ID.set(bytes, wc, completion.id());
        Wc.STATUS.set(bytes, wc, completion.status().code());
        Wc.OPCODE.set(bytes, wc, completion.kind().code());
        Wc.VENDOR_ERR.set(bytes, wc, ticket);
        ticket = 0;
        Wc.BYTE_LEN.set(bytes, wc, completion.bytes());
        Wc.IMM_DATA.set(bytes, wc, networkOrder(completion.flags(), completion.immediate()));
        Wc.QP_NUM.set(bytes, wc, completion.qpNumber());
        Wc.SRC_QP.set(bytes, wc, completion.sourceQp());
        Wc.WC_FLAGS.set(bytes, wc, completion.flags());
        Wc.PKEY_INDEX.set(bytes, wc, completion.pkeyIndex());
        Wc.SLID.set(bytes, wc, completion.sourceLid());
        Wc.SL.set(bytes, wc, completion.serviceLevel());
        Wc.DLID_PATH_BITS.set(bytes, wc, completion.pathBits());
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
            other.ring.bytes.put(other.ring.entry(other.producer++), ring.bytes, ring.entry(producer - left), Wc.BYTES);
        }
        other.ring.setProducer(other.producer);
        producer = ring.consumer();
    }

    @Override
    public @Nullable Completion take() {
        throw new UnsupportedOperationException("only the program polls this queue");
    }

    @Override
    public void release() {
        for (int left = size(); left > 0; left--) {
            page.discard(Wc.VENDOR_ERR.get(ring.bytes, ring.entry(producer - left)));
        }
        page.discard(ticket);
        ring.release();
    }
}
