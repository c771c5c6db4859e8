package io.fauxbric.bridge.abi;

import java.net.Inet4Address;
import java.net.InetAddress;

/** From {@code bits/socket.h}, {@code netinet/in.h}, {@code netpacket/packet.h} and {@code asm-generic/socket.h}. */
public final class Sockets {
    public static final int AF_UNSPEC = 0;
    public static final int AF_INET = 2;
    public static final int AF_INET6 = 10;
    public static final int AF_NETLINK = 16;
    public static final int AF_PACKET = 17;

    public static final int SOL_SOCKET = 1;
    public static final int SO_REUSEADDR = 2;
    public static final int SO_TYPE = 3;
    public static final int SO_SNDBUF = 7;
    public static final int SO_RCVBUF = 8;
    public static final int SO_PROTOCOL = 38;
    public static final int SO_DOMAIN = 39;

    public static final int SOCK_STREAM = 1;
    public static final int SOCK_DGRAM = 2;
    public static final int SOCK_TYPE_MASK = 0xf;

    private Sockets() {}

    public static int family(InetAddress address) {
        return address instanceof Inet4Address ? AF_INET : AF_INET6;
    }

    /** {@code struct sockaddr_in}. Ports are big-endian. */
    public static final class In {
        private static final Struct S = new Struct();
        public static final Struct.U16 FAMILY = S.u16();
        public static final Struct.U16 PORT = S.u16();
        public static final Struct.Part ADDRESS = S.part(4, 4);
        public static final int BYTES = S.skip(8).bytes();

        private In() {}
    }

    /** {@code struct sockaddr_in6}, which starts as {@link In} does. */
    public static final class In6 {
        private static final Struct S = new Struct().skip(8);
        public static final Struct.Part ADDRESS = S.part(16, 4);
        public static final Struct.U32 SCOPE = S.u32();
        public static final int BYTES = S.bytes();

        private In6() {}
    }

    /** {@code struct sockaddr_ll}, with the longer address that glibc's {@code getifaddrs} gives it. */
    public static final class Link {
        private static final Struct S = new Struct();
        public static final Struct.U16 FAMILY = S.u16();
        public static final Struct.U32 INDEX = S.skip(2).u32();
        public static final Struct.U16 TYPE = S.u16();
        public static final Struct.U8 LENGTH = S.skip(1).u8();
        public static final Struct.Part ADDRESS = S.part(24, 1);
        public static final int BYTES = S.bytes();

        private Link() {}
    }
}
