package io.fauxbric.subnet;

import io.fauxbric.core.Counter;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.Header;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.Port;
import io.fauxbric.core.Route;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.subnet.wire.Mad;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries MADs across the fabric, counting them on every port that they cross. */
final class Transit {
    /** A MAD's place on its way: the port that has it, and the port by which it came into that device. */
    record Stop(EndPort end, Port entry) {}

    private record Arrival(Stop stop, Datagram datagram) {}

    private final Fabric fabric;
    private final Management management;

    Transit(Fabric fabric, Management management) {
        this.fabric = fabric;
        this.management = management;
    }

    /** Delivers a MAD, and then the response if one of the model's own agents gives it. */
    void send(EndPort from, Datagram datagram) {
        EndPort sender = from;
        for (Datagram next = datagram; next != null && sender.linkLayer() == LinkLayer.INFINIBAND; ) {
            Arrival arrival =
                    Mad.CLASS.get(next.mad()) == Mad.CLASS_DIRECTED ? carryDirected(sender, next) : carry(sender, next);
            if (arrival == null) {
                break;
            }
            sender = arrival.stop.end;
            next = management.arrive(sender, arrival.stop.entry, arrival.datagram);
        }
        management.afterResponse();
    }

    private @Nullable Arrival carry(EndPort from, Datagram datagram) {
        byte[] mad = datagram.mad();
        boolean subnet = Mad.CLASS.get(mad) == Mad.CLASS_SUBNET;
        if (datagram.qp() != (subnet ? 0 : 1) || management.askBuiltIn(from, datagram)) {
            return null;
        }
        int pkey = from.pkey(datagram.pkeyIndex());
        Header header =
                subnet ? Header.management(datagram.lid()) : Header.data(datagram.lid(), datagram.serviceLevel(), pkey);
        Stop stop = byLid(from, header, Rmpp.segments(mad));
        if (stop == null) {
            return null;
        }
        int slot = subnet ? 0 : PKeys.slotFor(stop.end, pkey);
        if (slot < 0) {
            stop.end.counters().add(Counter.PKEY_VIOLATIONS, 1);
            return null;
        }
        int source = from.lid() | pathBits(from, datagram.pathBits());
        return new Arrival(
                stop,
                new Datagram(
                        mad, source, datagram.qp(), datagram.serviceLevel(), pathBits(stop.end, datagram.lid()), slot));
    }

    /** A directed route may have a part at either end that is routed by LID. */
    private @Nullable Arrival carryDirected(EndPort from, Datagram datagram) {
        byte[] mad = datagram.mad();
        boolean returning = Mad.RETURNING.isSet(mad);
        int origin = (returning ? Mad.DR_DLID : Mad.DR_SLID).get(mad);
        int target = (returning ? Mad.DR_SLID : Mad.DR_DLID).get(mad);
        Stop stop =
                origin == Mad.PERMISSIVE_LID ? new Stop(from, from) : byLid(from, Header.management(datagram.lid()), 1);
        stop = stop == null ? null : DirectedRoute.follow(stop, mad);
        int source = Mad.PERMISSIVE_LID;
        if (stop != null && target != Mad.PERMISSIVE_LID) {
            source = stop.end.lid();
            stop = byLid(stop.end, Header.management(target), 1);
        }
        return stop == null ? null : new Arrival(stop, new Datagram(mad, source, 0, 0, 0, 0));
    }

    private @Nullable Stop byLid(EndPort from, Header header, int packets) {
        Route route = fabric.route(from, header);
        boolean whole = route.carry(packets, (long) packets * Mad.PACKET_BYTES) == packets;
        EndPort end = route.end();
        if (end == null || !whole) {
            return null;
        }
        List<Port> exits = route.exits();
        return new Stop(
                end,
                exits.isEmpty() ? end : Objects.requireNonNull(exits.getLast().peer()));
    }

    private static int pathBits(EndPort port, int lid) {
        return lid & ((1 << port.lmc()) - 1);
    }
}
