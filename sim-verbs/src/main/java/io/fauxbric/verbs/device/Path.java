package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.Header;
import io.fauxbric.core.Route;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.fault.LinkFaults;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.verbs.Address;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** An address that has passed the kernel's checks, with its route through the fabric. */
final class Path {
    private static final int FIRST_MULTICAST_LID = 0xc000;
    private static final int LAST_MULTICAST_LID = 0xfffe;

    // The headers of each packet, as the port counters count them.
    static final int BTH_AND_ICRC = 12 + 4;
    private static final int LRH = 8;
    private static final int ETHERNET = 14 + 4;
    private static final int IPV4 = 20;
    private static final int UDP = 8;

    final AdapterPort port;
    final Address address;
    /** The source GID, if packets carry a global header. */
    final GidTable.@Nullable Entry source;

    final int headerBytes;

    private final Cluster cluster;
    private final Fabric fabric;
    private final @Nullable AdapterPort fixedTarget;
    private @Nullable Route route;
    private int pkey;

    private Path(
            AdapterPort port, Address address, GidTable.@Nullable Entry source, @Nullable AdapterPort fixedTarget) {
        this.port = port;
        this.address = address;
        this.source = source;
        this.fixedTarget = fixedTarget;
        this.cluster = port.device().node().cluster();
        this.fabric = cluster.fabric();
        int network = source == null
                ? 0
                : source.type() != GidType.ROCE_V2
                        ? GlobalHeader.BYTES
                        : UDP + (source.gid().isIpv4() ? IPV4 : GlobalHeader.BYTES);
        this.headerBytes = BTH_AND_ICRC
                + network
                + (port.linkLayer() == LinkLayer.INFINIBAND ? LRH : ETHERNET + (fixedTarget != null ? 2 * IPV4 : 0));
    }

    /** An iWARP connection, whose ends the connection manager has found. */
    static Path between(AdapterPort local, AdapterPort remote) {
        return new Path(local, Address.lid(local.number(), 0), null, remote);
    }

    static Path resolve(Hca hca, Address address) {
        AdapterPort port = hca.port(address.port());
        if (address.global().isEmpty()) {
            if (port.isRoce()) {
                throw Errno.EINVAL.because("a RoCE address needs a global route");
            }
            return new Path(port, address, null, null);
        }
        Address.GlobalRoute global = address.global().get();
        GidTable.Entry source = port.gids()
                .get(SimContext.slot("GID", global.sourceGidIndex(), port.gids().length()));
        if (source == null) {
            throw Errno.ENODATA.because("GID slot " + global.sourceGidIndex() + " is empty");
        }
        if (port.isRoce()) {
            findNeighbour(port, source, global.destination());
        }
        return new Path(port, address, source, null);
    }

    /** Linux looks up the MAC address when a RoCE address is set, so a wrong IP address fails there and not on the wire. */
    private static void findNeighbour(AdapterPort port, GidTable.Entry source, Gid destination) {
        if (destination.equals(Gid.ZERO)) {
            throw Errno.EINVAL.because("the destination GID is zero");
        }
        boolean linkLocal = destination.prefix() == Gid.LINK_LOCAL_PREFIX;
        if (destination.isMulticast() || (linkLocal && source.type() == GidType.ROCE_V1)) {
            return;
        }
        if (source.gid().isIpv4() != destination.isIpv4()) {
            throw Errno.EINVAL.because("the source and destination GIDs are of different IP versions");
        }
        InetAddress wanted = destination.address();
        if (port.device().node().cluster().addresses().owner(wanted).isEmpty()) {
            boolean onLink = linkLocal
                    || port.netdev().stream()
                            .flatMap(netdev -> netdev.addresses().stream())
                            .anyMatch(prefix -> prefix.contains(wanted));
            throw (onLink ? Errno.ETIMEDOUT : Errno.ENETUNREACH)
                    .because("nobody answers for " + wanted.getHostAddress());
        }
    }

    static boolean isMulticastLid(int lid) {
        return lid >= FIRST_MULTICAST_LID && lid <= LAST_MULTICAST_LID;
    }

    boolean isMulticast() {
        return port.isRoce() ? destinationGid().isMulticast() : isMulticastLid(address.lid());
    }

    Gid destinationGid() {
        return source == null ? Gid.ZERO : address.global().orElseThrow().destination();
    }

    int sourceLid() {
        return port.lid() | (address.sourcePathBits() & ((1 << port.lmc()) - 1));
    }

    /** Names the partition of the packets that follow, which is their queue pair's and not the address's. */
    Path inPartition(int now) {
        if (now != pkey) {
            pkey = now;
            route = null;
        }
        return this;
    }

    Header header() {
        return Header.data(address.lid(), address.serviceLevel(), pkey);
    }

    Route route() {
        if (route == null || !route.isCurrent()) {
            route = fixedTarget != null
                    ? fabric.route(port, fixedTarget)
                    : port.isRoce() ? fabric.route(port, destinationGid().address()) : fabric.route(port, header());
        }
        return route;
    }

    /**
     * Sends one message, and returns the port that took every packet of it, if any did.
     *
     * @param payload its bytes, with its extension headers
     * @param reliable whether a gap in the middle is sent again
     */
    @Nullable
    AdapterPort send(long packets, long payload, boolean reliable) {
        long bytes = wireBytes(packets, payload);
        LinkFaults links = cluster.faults().links();
        boolean damaged = links.hasLosses() && !links.passes(route(), packets, reliable);
        AdapterPort taker = carry(packets, bytes);
        return traced(damaged ? null : taker, packets, bytes);
    }

    /** Notes where packets ended up. */
    @Nullable
    AdapterPort traced(@Nullable AdapterPort taker, long packets, long bytes) {
        if (cluster.trace().isDetailed()) {
            cluster.trace()
                    .add(new TraceEntry.Packets(
                            cluster.clock().nanos(),
                            port.toString(),
                            taker == null ? null : taker.toString(),
                            packets,
                            bytes));
        }
        return taker;
    }

    private @Nullable AdapterPort carry(long packets, long bytes) {
        boolean lost = false;
        AdapterPort destination = null;
        for (long left = packets; left > 0; ) {
            Route now = route();
            destination = now.destination();
            lost |= destination == null;
            left -= now.carry(left, left == packets ? bytes : bytes / packets * left);
        }
        if (lost || destination == null) {
            return null;
        }
        // A port takes only the GIDs in its table, and in the packet format that goes with each.
        return source == null || destination.gids().indexOf(destinationGid(), source.type()) >= 0 ? destination : null;
    }

    long wireBytes(long packets, long payload) {
        return packets * headerBytes + ((payload + 3) & ~3);
    }

    /** Whether a connected queue pair with this path takes packets that came along {@code incoming}. */
    boolean leadsBackAlong(Path incoming) {
        if (fixedTarget != null) {
            return fixedTarget == incoming.port;
        }
        if (port.isRoce()) {
            return incoming.source != null && destinationGid().equals(incoming.source.gid());
        }
        return address.lid() == incoming.sourceLid();
    }
}
