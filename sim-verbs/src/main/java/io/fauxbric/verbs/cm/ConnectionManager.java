package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Header;
import io.fauxbric.core.Node;
import io.fauxbric.core.Route;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.device.VerbsCluster;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connection managers of all of a cluster's nodes, and the messages between them. */
public final class ConnectionManager {
    /** A MAD of 256 bytes with its LRH, BTH, DETH and invariant CRC. */
    private static final int INFINIBAND_MAD_BYTES = 288;

    /** The same with Ethernet, IPv4 and UDP headers in place of the LRH. */
    private static final int ROCE_MAD_BYTES = 322;

    private final Cluster cluster;
    private final VerbsCluster verbs;
    private final SplittableRandom random;
    private final Map<Node, Host> hosts = new HashMap<>();
    private final Deque<Runnable> work = new ArrayDeque<>();
    private Clock.@Nullable Timer worker;
    private int unnamedGroups;

    public ConnectionManager(Cluster cluster, VerbsCluster verbs) {
        this.cluster = cluster;
        this.verbs = verbs;
        this.random = new SplittableRandom(cluster.seed());
    }

    /**
     * A new identifier.
     *
     * @param qpType none for a type that the connection manager cannot connect
     */
    public CmId createId(Node node, PortSpace space, Optional<QpType> qpType, CmHandler handler) {
        return new CmId(host(node), space, qpType, handler);
    }

    /** Delivers the events and messages that are under way. The clock does so too, as soon as it runs. */
    public void settle() {
        while (!work.isEmpty()) {
            work.remove().run();
        }
        if (worker != null) {
            worker.cancel();
            worker = null;
        }
    }

    /** Runs a task after the current call, as the kernel's work queues do. */
    void later(Runnable task) {
        work.add(task);
        if (worker == null) {
            worker = cluster.clock().schedule(0, () -> {
                worker = null;
                settle();
            });
        }
    }

    /** Sends a management datagram along a path; {@code arrival} gets the port that it reaches, if any. */
    void sendMad(Attachment from, PathRecord path, Consumer<AdapterPort> arrival) {
        if (from.transport() == Transport.INFINIBAND) {
            int pkey = from.port()
                    .pkey(Attachment.pkeyIndex(from.port(), from.pkey()).orElse(0));
            send(
                    () -> cluster.fabric()
                            .route(from.port(), Header.data(path.destinationLid(), path.serviceLevel(), pkey)),
                    INFINIBAND_MAD_BYTES,
                    arrival);
            return;
        }
        send(() -> cluster.fabric().route(from.port(), path.destination().address()), ROCE_MAD_BYTES, port -> {
            if (port.gids().indexOf(path.destination(), from.gidType()) >= 0) {
                arrival.accept(port);
            }
        });
    }

    void send(Supplier<Route> way, int bytes, Consumer<AdapterPort> arrival) {
        later(() -> {
            Route route = way.get();
            AdapterPort reached = route.destination();
            if (route.carry(1, bytes) == 1
                    && cluster.faults().links().passes(route, 1, false)
                    && reached != null
                    && reached.device().isPresent()) {
                arrival.accept(reached);
            }
        });
    }

    Host host(Node node) {
        return hosts.computeIfAbsent(node, key -> new Host(this, node));
    }

    Host host(AdapterPort port) {
        return host(port.device().node());
    }

    Cluster cluster() {
        return cluster;
    }

    VerbsCluster verbs() {
        return verbs;
    }

    SplittableRandom random() {
        return random;
    }

    int nextUnnamedGroup() {
        return ++unnamedGroups;
    }
}
