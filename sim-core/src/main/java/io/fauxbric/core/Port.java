package io.fauxbric.core;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.spec.Cable;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.PortSpec;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** One end of a link: its state, its rate, its tables and its counters. */
public abstract sealed class Port permits EndPort, SwitchPort {
    /** A port without a link still shows a rate. */
    private static final LinkRate IDLE_INFINIBAND = new LinkRate(4, Speed.SDR);

    private static final LinkRate IDLE_ETHERNET = new LinkRate(4, Speed.QDR);

    private record Watch(long packets, Runnable action) {}

    private final Cluster cluster;
    private final int number;
    private final LinkLayer linkLayer;
    private final LinkModes modes;
    private final Counters counters;
    private final PriorityQueue<Watch> watches = new PriorityQueue<>(1, Comparator.comparingLong(Watch::packets));
    private long packetsSeen;
    private long nextWatch = Long.MAX_VALUE;
    private boolean linkKnown;
    private @Nullable Link link;
    private @Nullable VirtualLanes lanes;
    private List<Integer> pkeys = List.of(PKeys.DEFAULT);

    /** The state for as long as there is a link. */
    private PortState linkedState;

    private boolean disabled;

    Port(Cluster cluster, int number, LinkLayer linkLayer, LinkRate bestRate, boolean extendedCounters) {
        this.cluster = cluster;
        this.number = number;
        this.linkLayer = linkLayer;
        this.modes = new LinkModes(bestRate);
        this.counters = new Counters(extendedCounters, cluster.fabric().traffic);
        this.linkedState = stateAfterTraining(cluster.fabric().manager().hasSwept());
    }

    /** Takes the state in which a scenario or a recording has the port. */
    final void startAs(PortSpec spec) {
        pkeys = spec.pkeys();
        disabled = spec.disabled();
        if (linkedState == PortState.ACTIVE && linkLayer == LinkLayer.INFINIBAND && spec.state() != PortState.DOWN) {
            linkedState = spec.state();
        }
    }

    public abstract Device device();

    public abstract int pkeyTableLength();

    /** The code of the number of data VLs that it has: 1 for one, 2 for two, 3 for four, 4 for eight. */
    public abstract int vlCapability();

    abstract void report(Adapter.Change change);

    boolean startsPlugged() {
        return true;
    }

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

    public final LinkModes modes() {
        return modes;
    }

    public final VirtualLanes lanes() {
        if (lanes == null) {
            lanes = new VirtualLanes(this);
        }
        return lanes;
    }

    private @Nullable Link link() {
        if (!linkKnown) {
            linkKnown = true;
            PortName name = name();
            Cable cable = cluster.fabric().cableAt(name);
            if (cable != null) {
                Port other = cluster.port(cable.opposite(name));
                link = new Link(this, other, cable.rate());
                other.link = link;
                other.linkKnown = true;
            }
        }
        return link;
    }

    /** The port at the other end of its cable, whether or not the link is up. */
    public final @Nullable Port peer() {
        Link cable = link();
        return cable == null ? null : cable.opposite(this);
    }

    public boolean hasLink() {
        Link cable = link();
        return cable != null && cable.rate() != null;
    }

    /** Whether its link has been seen to be down. Unlike {@link #hasLink}, this makes no other part of the cluster. */
    final boolean isKnownDown() {
        return linkKnown && !hasLink();
    }

    final boolean canTrain() {
        return !disabled && device().hasPower();
    }

    public final PortState state() {
        return hasLink() ? linkedState : PortState.DOWN;
    }

    public PhysicalState physicalState() {
        if (hasLink()) {
            return PhysicalState.LINK_UP;
        }
        return linkLayer == LinkLayer.INFINIBAND && !disabled ? PhysicalState.POLLING : PhysicalState.DISABLED;
    }

    /** The rate in force. */
    public LinkRate rate() {
        Link cable = link();
        LinkRate agreed = cable == null ? null : cable.rate();
        return agreed != null ? agreed : idleRate(linkLayer);
    }

    /** What most ports show while they have no link. */
    public static LinkRate idleRate(LinkLayer layer) {
        return layer == LinkLayer.INFINIBAND ? IDLE_INFINIBAND : IDLE_ETHERNET;
    }

    /** The P_Key in a slot of the table; 0 in an unused one. */
    public final int pkey(int slot) {
        return slot < pkeys.size() ? pkeys.get(slot) : 0;
    }

    /** The table, which may stop after its last P_Key. */
    public final List<Integer> pkeys() {
        return pkeys;
    }

    public final void setPkeys(List<Integer> table) {
        if (table.size() > pkeyTableLength()) {
            throw new InputException(this + " has room for " + pkeyTableLength() + " P_Keys, not " + table.size());
        }
        List<Integer> trimmed = PKeys.trim(table);
        if (!trimmed.equals(PKeys.trim(pkeys))) {
            pkeys = trimmed;
            cluster.fabric().invalidateRoutes();
            report(Adapter.Change.PKEY_CHANGE);
        }
    }

    /** Moves a port that has a link to INIT, ARMED or ACTIVE, as a subnet manager does. */
    public final void setState(PortState next) {
        if (next != linkedState) {
            linkedState = next;
            cluster.fabric().invalidateRoutes();
            if (next == PortState.ACTIVE && hasLink()) {
                report(Adapter.Change.PORT_ACTIVE);
            }
        }
    }

    /** Pulls the cable or puts it back, for both of its ends. */
    public final void setPlugged(boolean plugged) {
        changeLinks(List.of(this), () -> Optional.ofNullable(link).ifPresent(cable -> cable.setPlugged(plugged)));
    }

    /** Switches this end off, or lets it poll for its peer again. */
    public final void setDisabled(boolean now) {
        changeLinks(List.of(this), () -> disabled = now);
    }

    /** Drops the link and trains it again. */
    public final void retrain() {
        if (!disabled) {
            setDisabled(true);
            setDisabled(false);
        }
    }

    /** Sets the masks of {@link LinkModes}. A link that is up keeps its rate until it trains again. */
    public final void enable(int widths, int speeds) {
        if (widths != modes.enabledWidths() || speeds != modes.enabledSpeeds()) {
            changeLinks(List.of(this), () -> modes.enable(widths, speeds));
        }
    }

    /** Has the cable carry no more than {@code limit}; with none, all that it could at first. */
    public final void degrade(Optional<LinkRate> limit) {
        LinkRate before = rate();
        boolean had = hasLink();
        changeLinks(List.of(this), () -> Optional.ofNullable(link).ifPresent(cable -> cable.setLimit(limit)));
        if (had && hasLink() && !rate().equals(before)) {
            counters.add(Counter.LINK_ERROR_RECOVERY, 1);
            Objects.requireNonNull(peer()).counters.add(Counter.LINK_ERROR_RECOVERY, 1);
        }
    }

    /** Makes a change that may take these ports' links up or down, and tells both ends of each that it did. */
    static void changeLinks(List<? extends Port> ports, Runnable change) {
        Map<Port, Boolean> hadLink = new LinkedHashMap<>();
        for (Port port : ports) {
            Port other = port.peer();
            if (other != null) {
                hadLink.put(port, port.hasLink());
                hadLink.put(other, other.hasLink());
            }
        }
        change.run();
        hadLink.keySet().forEach(port -> Objects.requireNonNull(port.link).update());
        List<Port> changed = hadLink.keySet().stream()
                .filter(port -> port.hasLink() != hadLink.getOrDefault(port, false))
                .toList();
        if (!ports.isEmpty()) {
            ports.getFirst().cluster().fabric().linksChanged(changed);
        }
    }

    /** The link has just come up or gone down. */
    final void settle(boolean managed) {
        linkedState = stateAfterTraining(managed);
        if (!hasLink()) {
            counters.add(Counter.LINK_DOWNED, 1);
        }
    }

    private PortState stateAfterTraining(boolean managed) {
        return managed || linkLayer != LinkLayer.INFINIBAND ? PortState.ACTIVE : PortState.INIT;
    }

    final Cluster cluster() {
        return cluster;
    }

    /** Sends one packet over the link, whatever the ports' logical states, and returns where it arrives. */
    public final @Nullable Port sendDirect(long bytes) {
        Port other = peer();
        if (other == null || !hasLink()) {
            return null;
        }
        countCrossing(other, false, bytes);
        return other;
    }

    final void countCrossing(Port other, boolean multicast, long bytes) {
        count(true, multicast, 1, bytes);
        other.count(false, multicast, 1, bytes);
        runDueWatches();
        other.runDueWatches();
    }

    /** Runs {@code action} once this port has sent and received that many more packets. */
    public final void afterPackets(long packets, Runnable action) {
        cluster.fabric().traffic.watchAdded();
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
            cluster.fabric().traffic.watchFired();
            due.action.run();
        }
    }

    @Override
    public final String toString() {
        return name().toString();
    }
}
