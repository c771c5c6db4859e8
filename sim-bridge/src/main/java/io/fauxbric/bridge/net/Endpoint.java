package io.fauxbric.bridge.net;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.IpPrefix;
import java.lang.foreign.MemorySegment;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;

/**
 * An IP address and port. A mapped IPv6 address is its IPv4 one.
 *
 * @param scope the interface of a link-local IPv6 address, else 0
 */
record Endpoint(InetAddress address, int port, int scope) {
    static final InetAddress ANY4 = InetAddress.ofLiteral("0.0.0.0");
    static final InetAddress LOOPBACK4 = InetAddress.ofLiteral("127.0.0.1");
    static final InetAddress LOOPBACK6 = InetAddress.ofLiteral("::1");

    Endpoint {
        scope = needsScope(address) ? scope : 0;
    }

    Endpoint(InetAddress address, int port) {
        this(address, port, 0);
    }

    static boolean needsScope(InetAddress address) {
        return address instanceof Inet6Address && address.isLinkLocalAddress();
    }

    static int family(MemorySegment sockaddr) {
        return Sockets.In.FAMILY.get(sockaddr) == Sockets.AF_INET6 ? Sockets.AF_INET6 : Sockets.AF_INET;
    }

    static Endpoint decode(MemorySegment sockaddr) {
        boolean six = family(sockaddr) == Sockets.AF_INET6;
        return new Endpoint(
                IpPrefix.addressOf((six ? Sockets.In6.ADDRESS : Sockets.In.ADDRESS).get(sockaddr)),
                Sockets.In.PORT.getBigEndian(sockaddr),
                six ? Sockets.In6.SCOPE.get(sockaddr) : 0);
    }

    MemorySegment encode() {
        return encode(Sockets.family(address));
    }

    MemorySegment encode(int family) {
        boolean six = family == Sockets.AF_INET6;
        MemorySegment sockaddr = Struct.zeroed(six ? Sockets.In6.BYTES : Sockets.In.BYTES);
        Sockets.In.FAMILY.set(sockaddr, family);
        Sockets.In.PORT.setBigEndian(sockaddr, port);
        if (six) {
            Sockets.In6.ADDRESS.set(sockaddr, Gid.of(address).bytes());
            Sockets.In6.SCOPE.set(sockaddr, scope);
        } else if (address instanceof Inet4Address) {
            Sockets.In.ADDRESS.set(sockaddr, address.getAddress());
        }
        return sockaddr;
    }
}
