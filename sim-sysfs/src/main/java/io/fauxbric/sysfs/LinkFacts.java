package io.fauxbric.sysfs;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.PKeys;
import java.util.HexFormat;

/** What the kernel says of an interface, the same in sysfs, netlink and ioctls. From {@code linux/if.h} and {@code if_arp.h}. */
public final class LinkFacts {
    private static final int ARPHRD_ETHER = 1;
    private static final int ARPHRD_INFINIBAND = 32;
    private static final int ARPHRD_LOOPBACK = 772;
    private static final int IFF_UP = 1;
    private static final int IFF_BROADCAST = 2;
    private static final int IFF_LOOPBACK = 8;
    private static final int IFF_RUNNING = 0x40;
    private static final int IFF_MULTICAST = 0x1000;
    private static final int IFF_LOWER_UP = 0x10000;
    private static final int MANAGEMENT_MBPS = 1000;

    private LinkFacts() {}

    public static int type(NetInterface netdev) {
        return switch (netdev.kind()) {
            case LOOPBACK -> ARPHRD_LOOPBACK;
            case ETHERNET -> ARPHRD_ETHER;
            case IPOIB -> ARPHRD_INFINIBAND;
        };
    }

    /** The flags as netlink reports them, with the two that follow the carrier. */
    public static int flags(NetInterface netdev) {
        return IFF_UP
                | (netdev.kind() == NetInterface.Kind.LOOPBACK ? IFF_LOOPBACK : IFF_BROADCAST | IFF_MULTICAST)
                | (netdev.hasCarrier() ? IFF_RUNNING | IFF_LOWER_UP : 0);
    }

    public static int queueLength(NetInterface netdev) {
        return netdev.kind() == NetInterface.Kind.IPOIB ? 256 : 1000;
    }

    /** In Mb/s, or -1 with no carrier. */
    public static int speed(NetInterface netdev) {
        return netdev.hasCarrier()
                ? netdev.port().map(port -> port.rate().deciGbps() * 100).orElse(MANAGEMENT_MBPS)
                : -1;
    }

    /** IPoIB sets the full-membership bit. */
    static String pkey(AdapterPort port) {
        return HexFormat.of().toHexDigits(port.pkey(0) | PKeys.FULL_MEMBER, 4);
    }

    /** The link's broadcast address. IPoIB names its group after the P_Key (RFC 4391). */
    public static byte[] broadcast(NetInterface netdev) {
        return HexFormat.of()
                .parseHex(
                        switch (netdev.kind()) {
                            case LOOPBACK -> "000000000000";
                            case ETHERNET -> "ffffffffffff";
                            case IPOIB ->
                                "00ffffffff12401b" + pkey(netdev.port().orElseThrow()) + "000000000000ffffffff";
                        });
    }
}
