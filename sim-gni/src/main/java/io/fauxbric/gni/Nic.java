package io.fauxbric.gni;

import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A domain that is attached to its node's NIC. */
public interface Nic {
    Peer peer();

    Cq createCq(long entries, boolean blocking);

    Endpoint createEndpoint(@Nullable Cq completions);

    /**
     * {@code GNI_MemRegister}.
     *
     * @param arrivals hears of messages, CQ writes and posts with {@link Notify#REMOTE} that reach the region
     * @param index the slot, under {@link MemoryFlag#USE_VMDH}
     */
    MemoryHandle register(long address, long bytes, @Nullable Cq arrivals, Set<MemoryFlag> flags, int index);

    default Location register(MemorySegment memory, @Nullable Cq arrivals, MemoryFlag... flags) {
        return new Location(
                memory.address(), register(memory.address(), memory.byteSize(), arrivals, Set.of(flags), -1));
    }

    void deregister(MemoryHandle handle);

    /** {@code GNI_SetMddResources}: makes the slots that {@link MemoryFlag#USE_VMDH} chooses from. */
    void reserveSlots(int count);

    /** The id of a datagram whose exchange has ended. */
    OptionalLong probeDatagrams();

    void setMaxRetransmits(int limit);

    int statistic(Statistic statistic);
}
