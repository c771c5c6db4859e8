package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Gid;
import java.net.Inet4Address;
import java.net.InetAddress;

/** A socket address of one of the families that the connection manager takes. */
public sealed interface CmAddress {

    enum Family {
        NONE,
        IPV4,
        IPV6,
        IB
    }

    Family family();

    /** The address as 128 bits; IPv4 is mapped. */
    Gid gid();

    int port();

    CmAddress withPort(int port);

    /** The wildcard of this family, with port 0. */
    CmAddress wildcard();

    default boolean isZero() {
        return gid().equals(wildcard().gid());
    }

    default boolean isLoopback() {
        return family() == Family.IPV4 ? gid().address().isLoopbackAddress() : gid().equals(new Gid(0, 1));
    }

    /** Linux binds a loopback address to no device, just as it does the wildcard. */
    default boolean isAny() {
        return isZero() || isLoopback();
    }

    static Ip of(InetAddress address, int port) {
        return new Ip(address instanceof Inet4Address ? Family.IPV4 : Family.IPV6, Gid.of(address), port, 0, 0);
    }

    /** {@code sockaddr_in} or {@code sockaddr_in6}; {@code scope} is an interface index. */
    record Ip(Family family, Gid gid, int port, int flowInfo, int scope) implements CmAddress {
        static final Ip ANY_IPV4 = of(InetAddress.ofLiteral("0.0.0.0"), 0);

        @Override
        public Ip withPort(int changed) {
            return new Ip(family, gid, changed, flowInfo, scope);
        }

        @Override
        public Ip wildcard() {
            return new Ip(family, family == Family.IPV4 ? ANY_IPV4.gid : Gid.ZERO, 0, 0, scope);
        }

        Ip withGid(Gid changed) {
            return new Ip(family, changed, port, flowInfo, scope);
        }

        Ip onInterface(int index) {
            return new Ip(family, gid, port, 0, isLinkLocal() ? index : 0);
        }

        Ip loopback() {
            return withGid(Gid.of(InetAddress.ofLiteral(family == Family.IPV4 ? "127.0.0.1" : "::1")));
        }

        boolean isLinkLocal() {
            return family == Family.IPV6 && gid.address().isLinkLocalAddress();
        }

        /** An IPv4 address inside {@code sockaddr_in6} names no interface. */
        boolean isMapped() {
            return family == Family.IPV6 && gid.isIpv4();
        }
    }

    /** {@code sockaddr_ib}. */
    record Ib(Gid gid, int pkey, int flowInfo, long serviceId, long serviceMask) implements CmAddress {
        @Override
        public Family family() {
            return Family.IB;
        }

        @Override
        public int port() {
            return (int) (serviceId & serviceMask & ~PortSpace.SERVICE_MASK);
        }

        @Override
        public Ib withPort(int port) {
            return withService((serviceId & serviceMask) | port);
        }

        @Override
        public Ib wildcard() {
            return new Ib(Gid.ZERO, pkey, 0, 0, 0);
        }

        Ib withService(long service) {
            return new Ib(gid, pkey, flowInfo, service, -1);
        }

        Ib withGid(Gid changed) {
            return new Ib(changed, pkey, flowInfo, serviceId, serviceMask);
        }
    }

    /** {@code AF_UNSPEC}. */
    record None() implements CmAddress {
        @Override
        public Family family() {
            return Family.NONE;
        }

        @Override
        public Gid gid() {
            return Gid.ZERO;
        }

        @Override
        public int port() {
            return 0;
        }

        @Override
        public CmAddress withPort(int port) {
            return this;
        }

        @Override
        public CmAddress wildcard() {
            return this;
        }
    }
}
