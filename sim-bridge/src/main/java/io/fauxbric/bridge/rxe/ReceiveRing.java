package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.device.ReceiveStore;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A receive queue that the program fills by itself. */
public final class ReceiveRing implements ReceiveStore {
    private final Ring ring;
    private final int capacity;
    private final int maxSge;
    private Consumer<Boolean> onWatch = wanted -> {};
    private boolean watched;
    private int consumer;

    public ReceiveRing(RingMemory memory, int capacity, int maxSge) {
        this.ring = memory.allocate(capacity, Rxe.RecvWqe.BYTES + maxSge * Uverbs.Sge.BYTES);
        this.capacity = capacity;
        this.maxSge = maxSge;
        publishRoom();
    }

    public MemorySegment mmInfo() {
        return ring.mmInfo();
    }

    /** Hears when the device starts or stops wanting to be told of new receives. */
    public void onWatch(Consumer<Boolean> listener) {
        onWatch = listener;
    }

    /** The provider stops one entry short of the index that it reads here, so this holds it to the exact capacity. */
    private void publishRoom() {
        ring.setConsumer(consumer + capacity + 1);
    }

    @Override
    public int size() {
        return (ring.producer() - consumer) & ring.mask;
    }

    @Override
    public @Nullable ReceiveRequest take() {
        if (size() == 0) {
            return null;
        }
        int wqe = ring.entry(consumer++);
        int count = Math.clamp(Rxe.DmaInfo.NUM_SGE.get(ring.bytes, wqe + Rxe.RecvWqe.DMA.offset()), 0, maxSge);
        ReceiveRequest request = new ReceiveRequest(
                Rxe.RecvWqe.WR_ID.get(ring.bytes, wqe), Sges.read(ring.bytes, wqe + Rxe.RecvWqe.BYTES, count));
        publishRoom();
        return request;
    }

    @Override
    public void add(ReceiveRequest request) {
        throw new UnsupportedOperationException("only the program posts to this queue");
    }

    @Override
    public void watch(boolean wanted) {
        if (wanted != watched) {
            watched = wanted;
            onWatch.accept(wanted);
        }
    }

    @Override
    public void release() {
        watch(false);
        ring.release();
    }
}
