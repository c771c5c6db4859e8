package io.fauxbric.bridge.net;

import io.fauxbric.core.Node;
import java.net.Inet6Address;
import java.net.InetAddress;

/**
 * What a program bound a socket to.
 *
 * @param device the index of the one interface that the socket is tied to, or 0
 */
record Binding(Node node, InetAddress address, boolean v6Only, int device) {
    /** Whether the socket takes what is sent to an address, on an interface or (0) on any. */
    boolean accepts(InetAddress destination, int arrival) {
        boolean matches = address.isAnyLocalAddress()
                ? address.getClass() == destination.getClass() || (address instanceof Inet6Address && !v6Only)
                : address.equals(destination);
        return matches && (device == 0 || arrival == 0 || device == arrival);
    }

    /** Whether the two would contend for a port. */
    boolean overlaps(Binding other) {
        return accepts(other.address, other.device) || other.accepts(address, device);
    }
}
