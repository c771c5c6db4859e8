package io.fauxbric.core;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes InfiniBand packets from switch to switch by the tables in force (IBA 18.2.4). */
final class Forwarding {
    private final Fabric fabric;
    private final Header header;

    Forwarding(Fabric fabric, Header header) {
        this.fabric = fabric;
        this.header = header;
    }

    Route unicast(EndPort source) {
        List<Port> exits = new ArrayList<>();
        if (source.hasLid(header.lid()) && (header.management() || isUp(source))) {
            return Route.to(fabric, exits, source);
        }
        if (!isUp(source) || !mapsToLane(0, source)) {
            return Route.lost(fabric, exits, source, Counter.PORT_XMIT_DISCARDS);
        }
        Port entry = source instanceof ManagementPort ? source : cross(source, exits);
        while (entry.device() instanceof Switch relay) {
            Counter refusal = refusalAtEntry(entry);
            if (refusal != null) {
                return Route.lost(fabric, exits, entry, refusal);
            }
            int number = header.lid() > relay.tables().top()
                    ? ForwardingTables.NO_ROUTE
                    : relay.tables().exit(header.lid());
            if (number == 0 && relay.managementPort().hasLid(header.lid())) {
                return Route.to(fabric, exits, relay.managementPort());
            }
            if (number < 1
                    || number > relay.ports().size()
                    || number == entry.number()
                    || !mapsToLane(entry.number(), relay.port(number))) {
                return Route.lost(fabric, exits, entry, Counter.PORT_RCV_SWITCH_RELAY_ERRORS);
            }
            SwitchPort exit = relay.ports().get(number - 1);
            // A packet in a loop goes round until its lifetime in a queue runs out.
            refusal = exits.contains(exit) ? Counter.PORT_XMIT_DISCARDS : refusalAtExit(exit);
            if (refusal != null) {
                return Route.lost(fabric, exits, exit, refusal);
            }
            entry = cross(exit, exits);
        }
        return entry instanceof EndPort end && end.hasLid(header.lid()) && refusalAtEntry(end) == null
                ? Route.to(fabric, exits, end)
                : Route.lost(fabric, exits, entry, Counter.PORT_RCV_ERRORS);
    }

    /** Sends one packet, and returns the adapter ports that get a copy. Each link carries at most one each way. */
    Set<AdapterPort> multicast(AdapterPort source, long bytes) {
        Set<AdapterPort> reached = new LinkedHashSet<>(List.of(source));
        Set<Port> used = new HashSet<>();
        Deque<Port> exits = new ArrayDeque<>(List.of(source));
        while (!exits.isEmpty()) {
            Port exit = exits.remove();
            Counter refusal = used.add(exit) ? refusalAtExit(exit) : Counter.PORT_XMIT_DISCARDS;
            if (refusal != null) {
                exit.counters().add(refusal, 1);
                continue;
            }
            Port entry = Objects.requireNonNull(exit.peer());
            refusal = refusalAtEntry(entry);
            exit.countCrossing(entry, true, bytes);
            if (refusal != null) {
                entry.counters().add(refusal, 1);
            } else if (entry instanceof AdapterPort member) {
                reached.add(member);
            } else if (entry.device() instanceof Switch relay) {
                relay.tables().exits(header.lid()).stream()
                        .filter(number -> number >= 1 && number <= relay.ports().size() && number != entry.number())
                        .mapToObj(relay::port)
                        .filter(onward -> mapsToLane(entry.number(), onward))
                        .forEach(exits::add);
            }
        }
        return reached;
    }

    private static Port cross(Port exit, List<Port> exits) {
        exits.add(exit);
        return Objects.requireNonNull(exit.peer());
    }

    private boolean isUp(Port exit) {
        // A base port 0 has no state for a subnet manager to move.
        return (header.management() || exit instanceof ManagementPort)
                ? exit.hasLink()
                : exit.state() == PortState.ACTIVE;
    }

    private boolean mapsToLane(int input, Port exit) {
        return header.management() || exit.lanes().carries(input, header.serviceLevel());
    }

    private @Nullable Counter refusalAtEntry(Port entry) {
        if (header.management() || entry instanceof ManagementPort) {
            return null;
        }
        if (entry.state() == PortState.INIT) {
            return Counter.PORT_RCV_ERRORS;
        }
        return entry instanceof SwitchPort port && port.refusesInbound(header.pkey())
                ? Counter.PORT_RCV_CONSTRAINT_ERRORS
                : null;
    }

    private @Nullable Counter refusalAtExit(Port exit) {
        if (!isUp(exit)) {
            return Counter.PORT_XMIT_DISCARDS;
        }
        return !header.management() && exit instanceof SwitchPort port && port.refusesOutbound(header.pkey())
                ? Counter.PORT_XMIT_CONSTRAINT_ERRORS
                : null;
    }
}
