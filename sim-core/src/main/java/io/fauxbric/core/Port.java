package io.fauxbric.core;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.spec.PortName;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** One end of a link: its state, its rate and its counters. */
public abstract sealed class Port permits AdapterPort, SwitchPort {
    /** A port without a link still shows a rate. */
    private static final LinkRate IDLE_INFINIBAND = new LinkRate(4, Speed.SDR);

    private static final LinkRate IDLE_ETHERNET = new LinkRate(4, Speed.QDR);

    private record Watch(long packets, Runnable action) {}

    private final Cluster cluster;
    private final int number;
    private final LinkLayer linkLayer;
    private final LinkRate bestRate;
    private final Counters counters;
    private final PriorityQueue<Watch> watches = new PriorityQueue<>(1, Comparator.comparingLong(Watch::packets));
    private long packetsSeen;
    private long nextWatch = Long.MAX_VALUE;
    private boolean unplugged;
    private boolean peerKnown;
    private @Nullable Port peer;

    Port(Cluster cluster, int number, LinkLayer linkLayer, LinkRate bestRate, boolean extendedCounters) {
        this.cluster = cluster;
        this.number = number;
        this.linkLayer = linkLayer;
        this.bestRate = bestRate;
        this.counters = new Counters(extendedCounters);
    }

    public abstract Device device();

    abstract void stateChanged();

    public final int number() {
        return number;
    }

    public final PortName name() {
        return new PortName(device().path(), number);
    }

    public final LinkLayer linkLayer() {
        return linkLayer;
    }

    public final Counters counters() {
        return counters;
    }

    /** The port at the other end of its cable, whether or not the link is up. */
    public final @Nullable Port peer() {
        if (!peerKnown) {
            peer = cluster.fabric().peerOf(name());
            peerKnown = true;
        }
        return peer;
    }

    public final boolean hasLink() {
        Port other = peer();
        return other != null
                && !unplugged
                && device().isPresent()
                && other.device().isPresent();
    }

    public final PortState state() {
        return hasLink() ? PortState.ACTIVE : PortState.DOWN;
    }

    public final PhysicalState physicalState() {
        if (hasLink()) {
            return PhysicalState.LINK_UP;
        }
        return linkLayer == LinkLayer.INFINIBAND ? PhysicalState.POLLING : PhysicalState.DISABLED;
    }

    /** The rate in force. */
    public final LinkRate rate() {
        if (hasLink()) {
            return bestRate.negotiate(Objects.requireNonNull(peer).bestRate);
        }
        return linkLayer == LinkLayer.INFINIBAND ? IDLE_INFINIBAND : IDLE_ETHERNET;
    }

    /** Pulls the cable or puts it back, for both of its ends. */
    public final void setPlugged(boolean plugged) {
        Port other = peer();
        changeLinks(List.of(this), () -> {
            unplugged = !plugged;
            if (other != null) {
                other.unplugged = !plugged;
            }
        });
    }

    /** Makes a change that may take these ports' links up or down, and tells both ends of each that it did. */
    static void changeLinks(List<? extends Port> ports, Runnable change) {
        Map<Port, Boolean> hadLink = new LinkedHashMap<>();
        for (Port port : ports) {
            hadLink.put(port, port.hasLink());
            Port other = port.peer();
            if (other != null) {
                hadLink.put(other, other.hasLink());
            }
        }
        change.run();
        ports.getFirst().cluster().fabric().invalidateRoutes();
        hadLink.forEach((port, had) -> {
            if (had != port.hasLink()) {
                if (had) {
                    port.counters.add(Counter.LINK_DOWNED, 1);
                }
                port.stateChanged();
            }
        });
    }

    final Cluster cluster() {
        return cluster;
    }

    /** Runs {@code action} once this port has sent and received that many more packets. */
    public final void afterPackets(long packets, Runnable action) {
        watches.add(new Watch(packetsSeen + packets, action));
        nextWatch = Math.min(nextWatch, packetsSeen + packets);
    }

    final long packetsUntilWatch() {
        return nextWatch - packetsSeen;
    }

    final void count(boolean transmitted, boolean multicast, long packets, long bytes) {
        counters.addTraffic(transmitted, multicast, packets, bytes);
        packetsSeen += packets;
    }

    final void runDueWatches() {
        while (packetsSeen >= nextWatch) {
            Watch due = watches.remove();
            nextWatch = watches.isEmpty() ? Long.MAX_VALUE : watches.element().packets;
            due.action.run();
        }
    }

    @Override
    public final String toString() {
        return name().toString();
    }
}
