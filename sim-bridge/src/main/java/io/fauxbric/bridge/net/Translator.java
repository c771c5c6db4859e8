package io.fauxbric.bridge.net;

import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Optional;

/** Turns one transport's simulated endpoints into real ones on the host's loopback, and back. */
final class Translator {
    /** Those used longest ago are forgotten first. */
    private static final int MAX_CONVERSATIONS = 1 << 18;

    /** Two ends, as one of them sees it. */
    record Ends(Endpoint local, Endpoint peer) {}

    private final Transport transport;
    private final Aliases aliases;
    private final PortTable ports;
    private final LinkedHashMap<Ends, Ends> conversations = new LinkedHashMap<>(16, 0.75f, true);

    Translator(Transport transport, Aliases aliases) {
        this.transport = transport;
        this.aliases = aliases;
        this.ports = new PortTable(aliases);
    }

    /** Whether an address is the cluster's to deal with. A scope names a simulated interface. */
    static boolean isSimulated(Node node, InetAddress address) {
        return Endpoint.needsScope(address)
                || (address.isMCLinkLocal() && address instanceof Inet6Address)
                || node.cluster().addresses().isSimulated(address);
    }

    /** Where to bind in truth, or nothing if the address is the host's business. */
    Optional<Endpoint> place(Binding wanted, int port) {
        InetAddress address = wanted.address();
        if (address.isAnyLocalAddress()
                || IpRoutes.local(wanted.node(), address).isPresent()) {
            return Optional.of(new Endpoint(ports.place(wanted, port), port));
        }
        if (isSimulated(wanted.node(), address)) {
            throw Errno.EADDRNOTAVAIL.because("the address is not this node's");
        }
        return Optional.empty();
    }

    void bound(Binding binding, Endpoint real) {
        ports.add(binding, real);
    }

    /**
     * The way from a socket to a destination, or nothing if that is the host's business.
     *
     * @param socket the socket's node and options
     */
    Optional<Way> way(Binding socket, Endpoint wanted) {
        Node node = socket.node();
        if (socket.v6Only() && wanted.address() instanceof Inet4Address) {
            throw Errno.ENETUNREACH.because("the socket is for IPv6 only");
        }
        Endpoint destination = wanted.address().isAnyLocalAddress()
                ? new Endpoint(loopbackLike(wanted.address()), wanted.port())
                : wanted;
        InetAddress address = destination.address();
        Optional<IpRoutes.Entry> own = IpRoutes.local(node, address);
        if (own.isPresent()) {
            NetInterface netdev = own.get().netdev();
            boolean toHost = address.isLoopbackAddress()
                    && ports.receiver(netdev, destination)
                            .filter(real -> Aliases.isListening(transport, real))
                            .isEmpty();
            return toHost ? Optional.empty() : Optional.of(new Way(own.get(), netdev, destination));
        }
        int device = destination.scope() != 0 ? destination.scope() : socket.device();
        if (device == 0 && !isSimulated(node, address)) {
            return Optional.empty();
        }
        if (device == 0 && Endpoint.needsScope(address)) {
            throw Errno.EINVAL.because("a link-local address needs an interface");
        }
        IpRoutes.Entry route =
                IpRoutes.lookup(node, address, device).orElseThrow(() -> Errno.ENETUNREACH.because("no route"));
        NetInterface target = node.cluster()
                .addresses()
                .owner(address)
                .filter(owner -> IpRoutes.reaches(route.netdev(), owner))
                .orElseThrow(() -> Errno.EHOSTUNREACH.because("nobody answers for the address"));
        return Optional.of(new Way(route, target, destination));
    }

    /** How to get to a simulated destination. */
    record Way(IpRoutes.Entry route, NetInterface target, Endpoint destination) {}

    /** Notes that the socket at {@code real} is about to take a way, and returns where it must send in truth. */
    Endpoint take(Way way, Endpoint real) {
        InetAddress source = ports.at(real)
                .map(Binding::address)
                .filter(address -> !address.isAnyLocalAddress())
                .orElse(way.route.address());
        Endpoint destination = way.destination;
        if (source.getClass() != destination.address().getClass()) {
            throw Errno.ENETUNREACH.because("the socket is bound to an address of the other family");
        }
        if (source.isLoopbackAddress()
                && way.target.node() != way.route.netdev().node()) {
            throw Errno.EINVAL.because("a loopback address cannot leave its node");
        }
        Endpoint receiver = ports.receiver(way.target, destination)
                .orElseGet(() -> ports.vacancy(way.target.node(), destination.port()));
        // A socket that first sent to a real network has the host's wildcard address.
        Endpoint sender = real.address().isAnyLocalAddress() ? new Endpoint(Endpoint.LOOPBACK4, real.port()) : real;
        Endpoint from = new Endpoint(source, real.port());
        remember(new Ends(sender, receiver), from, destination, way.route.netdev());
        remember(new Ends(receiver, sender), destination, from, way.target);
        return receiver;
    }

    private void remember(Ends real, Endpoint local, Endpoint peer, NetInterface netdev) {
        conversations.put(
                real,
                new Ends(
                        new Endpoint(local.address(), local.port(), netdev.index()),
                        new Endpoint(peer.address(), peer.port(), netdev.index())));
        if (conversations.size() > MAX_CONVERSATIONS) {
            conversations.pollFirstEntry();
        }
    }

    /** As {@link #bound}, for a socket that got its port by connecting or sending. */
    void boundImplicitly(Binding binding, Endpoint real) {
        // A TCP client takes no connections, so it must not hide a server of the host's on the same port.
        if (transport == Transport.UDP) {
            ports.add(binding, real);
        } else {
            ports.remove(binding.node(), real);
        }
    }

    /** A socket's ends as its program must see them. An unconnected one has a peer with port 0. */
    Ends simulated(Ends real) {
        Ends known = conversations.get(real);
        return known != null ? known : new Ends(guess(real.local, real.peer.port() != 0), guess(real.peer, true));
    }

    private Endpoint guess(Endpoint real, boolean connected) {
        if (!aliases.contains(real.address())) {
            return real;
        }
        return ports.at(real)
                .filter(binding -> !connected || !binding.address().isAnyLocalAddress())
                .map(binding -> new Endpoint(binding.address(), real.port(), binding.device()))
                .orElse(new Endpoint(connected ? Endpoint.LOOPBACK4 : Endpoint.ANY4, real.port()));
    }

    private static InetAddress loopbackLike(InetAddress address) {
        return address instanceof Inet4Address ? Endpoint.LOOPBACK4 : Endpoint.LOOPBACK6;
    }
}
