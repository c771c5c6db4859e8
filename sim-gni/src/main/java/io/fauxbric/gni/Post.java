package io.fauxbric.gni;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code gni_post_descriptor_t}. Start from a factory, and change it with the other methods.
 *
 * @param id what {@link Cq#completed} gives back
 * @param value the data of a CQ write, or the sync flag's value
 * @param flagAddress where the sync flag goes, in the remote region
 * @param completions for a BTE post, a queue that stands in for the endpoint's
 */
public record Post(
        Type type,
        long id,
        Location local,
        Location remote,
        long bytes,
        Atomic atomic,
        long value,
        long flagAddress,
        Set<Notify> events,
        boolean inOrder,
        boolean fence,
        @Nullable Cq completions) {
    /** {@code gni_post_type_t}. */
    public enum Type {
        NONE,
        RDMA_PUT,
        RDMA_GET,
        FMA_PUT,
        FMA_PUT_W_SYNCFLAG,
        FMA_GET,
        AMO,
        CQWRITE,
        CE,
        FMA_GET_W_FLAG,
        AMO_W_FLAG;

        /** Whether the block transfer engine carries it, and not the CPU's stores to an FMA window. */
        public boolean isBte() {
            return this == RDMA_PUT || this == RDMA_GET;
        }

        public boolean isGet() {
            return this == RDMA_GET || this == FMA_GET;
        }
    }

    /** A put or a get that is routed adaptively, and reported when the peer has done it. */
    public static Post of(Type type, Location local, Location remote, long bytes) {
        return new Post(type, 0, local, remote, bytes, Atomic.NONE, 0, 0, Set.of(Notify.GLOBAL), false, false, null);
    }

    public static Post atomic(Atomic atomic, Location fetched, Location target) {
        return new Post(
                Type.AMO, 0, fetched, target, atomic.bytes(), atomic, 0, 0, Set.of(Notify.GLOBAL), false, false, null);
    }

    public static Post cqWrite(MemoryHandle region, long value) {
        return of(Type.CQWRITE, Location.NONE, new Location(0, region), 0).withValue(value, 0);
    }

    public Post withId(long id) {
        return new Post(
                type, id, local, remote, bytes, atomic, value, flagAddress, events, inOrder, fence, completions);
    }

    public Post withValue(long value, long flagAddress) {
        return new Post(
                type, id, local, remote, bytes, atomic, value, flagAddress, events, inOrder, fence, completions);
    }

    public Post notifying(Notify... whom) {
        return new Post(
                type, id, local, remote, bytes, atomic, value, flagAddress, Set.of(whom), inOrder, fence, completions);
    }

    /** With {@code GNI_DLVMODE_IN_ORDER}. */
    public Post ordered() {
        return new Post(type, id, local, remote, bytes, atomic, value, flagAddress, events, true, fence, completions);
    }

    /** With {@code GNI_RDMAMODE_FENCE}: later BTE posts wait for this one and all before it. */
    public Post fenced() {
        return new Post(type, id, local, remote, bytes, atomic, value, flagAddress, events, inOrder, true, completions);
    }
}
