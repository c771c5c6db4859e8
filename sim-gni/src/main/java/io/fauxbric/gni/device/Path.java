package io.fauxbric.gni.device;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Route;
import io.fauxbric.core.fault.LinkFaults;
import io.fauxbric.core.trace.TraceEntry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way from one NIC to one address. */
final class Path {
    private static final int PACKET_BYTES = 64;

    private final NicDevice source;
    private final @Nullable NicDevice target;
    private @Nullable Route route;

    Path(NicDevice source, int address) {
        this.source = source;
        this.target = source.gni.find(address).orElse(null);
    }

    boolean isLoopback() {
        return target == source;
    }

    /** One way, with nothing in the way. */
    long latencyNanos(long bytes) {
        int routers = target == null ? 0 : Math.max(0, route(target).exits().size() - 1);
        return source.chip.nicNanos() + routers * source.chip.hopNanos() + (long) (bytes / source.chip.bytesPerNano());
    }

    /** What the user's events add. */
    long delayNanos() {
        LinkFaults links = source.gni.cluster().faults().links();
        return target != null && links.hasDelays() ? links.delayNanos(route(target)) : 0;
    }

    /** Sends a request's packets, and returns the NIC that got them all. */
    Optional<NicDevice> cross(long bytes) {
        if (target == null) {
            return Optional.empty();
        }
        Cluster cluster = source.gni.cluster();
        long packets = Math.max(1, Math.ceilDiv(bytes, PACKET_BYTES));
        Route taken = route(target);
        // An event that waits for a packet may change the fabric part of the way through.
        for (long left = packets - taken.carry(packets, bytes); left > 0; ) {
            taken = route(target);
            left -= taken.carry(left, bytes * left / packets);
        }
        LinkFaults links = cluster.faults().links();
        boolean arrived = taken.destination() != null && (!links.hasLosses() || links.passes(taken, packets, false));
        if (cluster.trace().isDetailed()) {
            cluster.trace()
                    .add(new TraceEntry.Packets(
                            cluster.clock().nanos(),
                            source.port().toString(),
                            arrived ? target.port().toString() : null,
                            packets,
                            bytes));
        }
        return arrived ? Optional.of(target) : Optional.empty();
    }

    private Route route(NicDevice to) {
        if (route == null || !route.isCurrent()) {
            route = source.gni.cluster().fabric().route(source.port(), to.port());
        }
        return route;
    }
}
