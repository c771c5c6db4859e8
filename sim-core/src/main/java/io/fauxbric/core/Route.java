package io.fauxbric.core;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The links that packets from one port to one address cross, for as long as the fabric does not change. */
public final class Route {
    /** About what a cut-through switch and a short cable add. */
    private static final long HOP_NANOS = 130;

    private final Fabric fabric;
    private final long epoch;
    private final Port[] exits;
    private final Port[] entries;
    private final @Nullable EndPort end;
    private final @Nullable AdapterPort destination;
    private final @Nullable Port dropper;
    private final Counter dropCounter;
    private final int deciGbps;
    private final int mtu;
    private long uncountedPackets;
    private long uncountedBytes;

    private Route(Fabric fabric, List<Port> exits, @Nullable EndPort end, @Nullable Port dropper, Counter dropCounter) {
        this.fabric = fabric;
        this.epoch = fabric.epoch();
        this.exits = exits.toArray(Port[]::new);
        this.entries =
                exits.stream().map(exit -> Objects.requireNonNull(exit.peer())).toArray(Port[]::new);
        this.end = end;
        this.destination = end instanceof AdapterPort port ? port : null;
        this.dropper = dropper;
        this.dropCounter = dropCounter;
        this.deciGbps =
                exits.stream().mapToInt(exit -> exit.rate().deciGbps()).min().orElse(Integer.MAX_VALUE);
        this.mtu = destination == null ? Integer.MAX_VALUE : destination.activeMtu();
    }

    /** A route that leaves by each of {@code exits} in turn; with none, it loops back inside the adapter. */
    static Route to(Fabric fabric, List<Port> exits, EndPort destination) {
        return new Route(fabric, exits, destination, null, Counter.PORT_XMIT_DISCARDS);
    }

    /** A route that ends at {@code dropper}, which counts each packet that it throws away. */
    static Route lost(Fabric fabric, List<Port> exits, Port dropper, Counter counter) {
        return new Route(fabric, exits, null, dropper, counter);
    }

    public boolean isCurrent() {
        return epoch == fabric.epoch();
    }

    /** Where packets arrive, or null if they are lost on the way. */
    public @Nullable AdapterPort destination() {
        return destination;
    }

    /** As {@link #destination}, for packets that may be addressed to a switch. */
    public @Nullable EndPort end() {
        return end;
    }

    /** The largest payload that gets through. */
    public int mtu() {
        return mtu;
    }

    /** The rate of the slowest link, in tenths of a Gb/s. */
    public int deciGbps() {
        return deciGbps;
    }

    public long latencyNanos() {
        return HOP_NANOS * exits.length;
    }

    public long serializationNanos(long bytes) {
        return bytes * 80 / deciGbps;
    }

    /**
     * Sends packets, counting them on every port that they cross. An event that waits for a number of packets fires at
     * exactly that packet; if it changes the fabric, the rest are not sent, and the caller must find the route again.
     *
     * @param bytes all of the packets' bytes, headers included
     * @return how many packets were sent
     */
    public long carry(long packets, long bytes) {
        if (dropper == null && isCurrent() && !fabric.traffic.isWatched()) {
            if (uncountedPackets == 0) {
                fabric.traffic.countLater(this);
            }
            uncountedPackets += packets;
            // The counters are in words of four bytes.
            uncountedBytes += bytes & ~3;
            return packets;
        }
        long sent = 0;
        while (sent < packets && isCurrent()) {
            long batch = packets - sent;
            for (int hop = 0; hop < exits.length; hop++) {
                batch = Math.min(batch, Math.min(exits[hop].packetsUntilWatch(), entries[hop].packetsUntilWatch()));
            }
            long batchBytes = batch == packets ? bytes : bytes * (sent + batch) / packets - bytes * sent / packets;
            count(batch, batchBytes);
            if (dropper != null) {
                dropper.counters().add(dropCounter, batch);
            }
            sent += batch;
            for (int hop = 0; hop < exits.length; hop++) {
                exits[hop].runDueWatches();
                entries[hop].runDueWatches();
            }
        }
        return sent;
    }

    void countCarried() {
        count(uncountedPackets, uncountedBytes);
        uncountedPackets = 0;
        uncountedBytes = 0;
    }

    private void count(long packets, long bytes) {
        for (int hop = 0; hop < exits.length; hop++) {
            exits[hop].count(true, false, packets, bytes);
            entries[hop].count(false, false, packets, bytes);
        }
    }

    /** The ports by which packets leave, from the source on. */
    public List<Port> exits() {
        return List.of(exits);
    }
}
