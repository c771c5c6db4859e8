package io.fauxbric.bridge.net;

import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where on the host each node's bound sockets are. All of a node's sockets share one alias, so the host's kernel finds
 * their conflicts and picks their free ports; only one that may share a port with another gets an alias of its own.
 *
 * <p>Nothing tells the server that a socket has closed. A record stays until a later bind shows it to be stale.
 */
final class PortTable {
    private record NodePort(Node node, int port) {}

    private final Aliases aliases;
    private final Map<NodePort, Map<InetAddress, Binding>> byPort = new HashMap<>();
    private final Map<Endpoint, Binding> byReal = new HashMap<>();

    PortTable(Aliases aliases) {
        this.aliases = aliases;
    }

    /** The alias for a new socket. */
    InetAddress place(Binding wanted, int port) {
        Map<InetAddress, Binding> sharers = sharers(wanted.node(), port);
        return first(sharers, wanted::overlaps).orElseGet(() -> aliases.of(sharers.isEmpty() ? wanted.node() : wanted));
    }

    void add(Binding binding, Endpoint real) {
        Map<InetAddress, Binding> sharers =
                byPort.computeIfAbsent(new NodePort(binding.node(), real.port()), key -> new LinkedHashMap<>());
        sharers.values().removeIf(binding::overlaps);
        sharers.put(real.address(), binding);
        byReal.put(real, binding);
    }

    /** For a place that a socket with no record of its own has taken. */
    void remove(Node node, Endpoint real) {
        if (byReal.remove(real) != null) {
            sharers(node, real.port()).remove(real.address());
        }
    }

    Optional<Binding> at(Endpoint real) {
        return Optional.ofNullable(byReal.get(real));
    }

    /** The socket that takes what is sent to this address and port of an interface. */
    Optional<Endpoint> receiver(NetInterface netdev, Endpoint destination) {
        return first(
                        sharers(netdev.node(), destination.port()),
                        binding -> binding.accepts(destination.address(), netdev.index()))
                .map(alias -> new Endpoint(alias, destination.port()));
    }

    /** Where to send for a port with no {@link #receiver}: to one that may yet be bound, or else to be refused. */
    Endpoint vacancy(Node node, int port) {
        return new Endpoint(aliases.of(sharers(node, port).isEmpty() ? node : this), port);
    }

    private Map<InetAddress, Binding> sharers(Node node, int port) {
        return byPort.getOrDefault(new NodePort(node, port), Map.of());
    }

    private static Optional<InetAddress> first(Map<InetAddress, Binding> sharers, Predicate<Binding> wanted) {
        return sharers.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
