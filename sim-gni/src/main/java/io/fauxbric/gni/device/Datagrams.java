package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;

import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Peer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** One domain's datagrams. A bound one travels to its peer's node, and waits there for a partner. */
final class Datagrams {
    private static final long NO_ID = -1;

    /** How often a bound datagram tries a node that does not answer, and how long it waits between tries. */
    private static final int TRIES = 10;

    private static final long RETRY_NANOS = 100_000_000;

    private final SimNic nic;
    private final Map<SimEndpoint, Exchange> posted = new HashMap<>();
    private final Map<Peer, Exchange> pendingByPeer = new HashMap<>();
    private final Set<Exchange> wildcards = new LinkedHashSet<>();
    private final Set<Exchange> ended = new LinkedHashSet<>();

    Datagrams(SimNic nic) {
        this.nic = nic;
    }

    void post(Exchange exchange) {
        INVALID_PARAM.unless(exchange.id != NO_ID, "-1 is not an id");
        SIZE_ERROR.unless(exchange.data.length <= Datagram.MOST_BYTES, "a datagram has at most 128 bytes");
        Exchange earlier = posted.get(exchange.endpoint);
        ERROR_RESOURCE.unless(
                earlier == null || earlier.outcome.state() == Datagram.State.TERMINATED, "the endpoint has a datagram");
        Peer wanted = exchange.wanted;
        ERROR_RESOURCE.unless(
                wanted == null || !pendingByPeer.containsKey(wanted), "an exchange with that peer is under way");
        ended.remove(earlier);
        posted.put(exchange.endpoint, exchange);
        if (wanted != null) {
            pendingByPeer.put(wanted, exchange);
            call(exchange, nic.device.pathTo(wanted.nicAddress()), TRIES);
            // A thread that waits for the answer lands it.
            nic.door().changed(nic);
        } else {
            wildcards.add(exchange);
            for (Exchange caller : List.copyOf(nic.device.callers)) {
                if (exchange.isPending()) {
                    seekPartner(caller, nic.device);
                }
            }
        }
    }

    private void call(Exchange exchange, Path path, int tries) {
        nic.sender.send(path, exchange.data.length, Sender.Routing.ADAPTIVE, () -> {
            if (!exchange.isPending()) {
                return;
            }
            Optional<NicDevice> reached = path.cross(exchange.data.length);
            if (reached.isPresent()) {
                reached.get().callers.add(exchange);
                seekPartner(exchange, reached.get());
            } else if (tries > 1) {
                nic.device.gni.flights().after(RETRY_NANOS, () -> call(exchange, path, tries - 1));
            } else {
                end(exchange, Datagram.State.TIMEOUT);
            }
        });
    }

    /** A partner that is bound back comes before the oldest wildcard. */
    private static void seekPartner(Exchange caller, NicDevice reached) {
        SimNic from = caller.endpoint.nic;
        int instance = Objects.requireNonNull(caller.wanted).instance();
        reached.shareOf(from.share.job)
                .map(share -> share.instances.get(instance))
                .flatMap(callee -> Optional.ofNullable(callee.datagrams.pendingByPeer.get(from.peer()))
                        .filter(bound -> bound != caller)
                        .or(() -> callee.datagrams.wildcards.stream().findFirst()))
                .ifPresent(partner -> {
                    complete(caller, partner);
                    complete(partner, caller);
                });
    }

    private static void complete(Exchange exchange, Exchange partner) {
        exchange.endpoint.nic.datagrams.end(
                exchange, new Datagram(Datagram.State.COMPLETED, partner.endpoint.nic.peer(), partner.data));
    }

    private void end(Exchange exchange, Datagram.State state) {
        end(
                exchange,
                new Datagram(state, Objects.requireNonNullElse(exchange.wanted, exchange.outcome.peer()), new byte[0]));
    }

    private void end(Exchange exchange, Datagram outcome) {
        exchange.outcome = outcome;
        wildcards.remove(exchange);
        Peer wanted = exchange.wanted;
        if (wanted != null) {
            pendingByPeer.remove(wanted, exchange);
            nic.device.gni.find(wanted.nicAddress()).ifPresent(device -> device.callers.remove(exchange));
        }
        ended.add(exchange);
        nic.door().changed(nic);
    }

    boolean anyEnded() {
        return !ended.isEmpty();
    }

    OptionalLong probe() {
        if (ended.isEmpty()) {
            return OptionalLong.empty();
        }
        Exchange first = ended.iterator().next();
        // Nothing can test the datagram of an endpoint that is gone, so it is reported once.
        if (!first.endpoint.isOpen()) {
            ended.remove(first);
        }
        return OptionalLong.of(first.id);
    }

    Datagram test(SimEndpoint endpoint, long id) {
        INVALID_PARAM.unless(id != NO_ID, "-1 is not an id");
        Exchange exchange = posted.get(endpoint);
        if (exchange == null || exchange.id != id) {
            throw NO_MATCH.because("the endpoint has no such datagram");
        }
        if (!exchange.isPending()) {
            posted.remove(endpoint);
            ended.remove(exchange);
        }
        SIZE_ERROR.unless(exchange.outcome.data().length <= exchange.capacity, "the partner's bytes do not fit");
        return exchange.outcome;
    }

    boolean isPending(SimEndpoint endpoint) {
        Exchange exchange = posted.get(endpoint);
        return exchange != null && exchange.isPending();
    }

    boolean cancel(SimEndpoint endpoint) {
        Exchange exchange = posted.get(endpoint);
        if (exchange != null) {
            end(exchange, Datagram.State.TERMINATED);
        }
        return exchange != null;
    }

    /** UCX waits to hear of a bound datagram that ends this way. libfabric would crash on hearing of a wildcard. */
    void abandon(SimEndpoint endpoint) {
        Exchange exchange = posted.remove(endpoint);
        if (exchange != null && exchange.isPending() && exchange.wanted != null) {
            end(exchange, Datagram.State.TERMINATED);
        } else {
            wildcards.remove(exchange);
            ended.remove(exchange);
        }
    }
}
