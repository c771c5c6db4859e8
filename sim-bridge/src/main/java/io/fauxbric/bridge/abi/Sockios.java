package io.fauxbric.bridge.abi;

/** The ioctls on interfaces, from {@code linux/sockios.h}, {@code if.h} and {@code ethtool.h}. */
public final class Sockios {
    public static final int SIOCGIFNAME = 0x8910;
    public static final int SIOCGIFCONF = 0x8912;
    public static final int SIOCGIFFLAGS = 0x8913;
    public static final int SIOCGIFADDR = 0x8915;
    public static final int SIOCGIFDSTADDR = 0x8917;
    public static final int SIOCGIFBRDADDR = 0x8919;
    public static final int SIOCGIFNETMASK = 0x891b;
    public static final int SIOCGIFMETRIC = 0x891d;
    public static final int SIOCGIFMTU = 0x8921;
    public static final int SIOCGIFHWADDR = 0x8927;
    public static final int SIOCGIFINDEX = 0x8933;
    public static final int SIOCGIFTXQLEN = 0x8942;
    public static final int SIOCETHTOOL = 0x8946;
    public static final int SIOCGIFMAP = 0x8970;

    public static final int IFNAMSIZ = 16;

    public static final int ETHTOOL_GSET = 1;
    public static final int ETHTOOL_GLINK = 0xa;
    public static final int ETHTOOL_GLINKSETTINGS = 0x4c;
    public static final int DUPLEX_FULL = 1;
    public static final int DUPLEX_UNKNOWN = 0xff;
    public static final int PORT_OTHER = 0xff;

    private Sockios() {}

    /** {@code struct ifreq}. All but the name share one place. */
    public static final class Ifreq {
        private static final Struct S = new Struct();
        public static final Struct.Part NAME = S.part(IFNAMSIZ, 1);
        public static final Struct.Part VALUE = S.part(24, 8);
        public static final int BYTES = S.bytes();
        public static final Struct.U16 SHORT = new Struct.U16(IFNAMSIZ);
        public static final Struct.U32 INT = new Struct.U32(IFNAMSIZ);
        public static final Struct.U64 POINTER = new Struct.U64(IFNAMSIZ);
        /** The {@code sa_data} of a {@code struct sockaddr}, which is too short for an IPoIB address. */
        public static final Struct.Part HARDWARE_ADDRESS = new Struct.Part(IFNAMSIZ + 2, 14);

        private Ifreq() {}
    }

    /** {@code struct ifconf}. */
    public static final class Ifconf {
        private static final Struct S = new Struct();
        public static final Struct.U32 LENGTH = S.u32();
        public static final Struct.U64 BUFFER = S.u64();
        public static final int BYTES = S.bytes();

        private Ifconf() {}
    }

    /** {@code struct ethtool_value}. Every ethtool structure starts with its command. */
    public static final class EthtoolValue {
        private static final Struct S = new Struct();
        public static final Struct.U32 COMMAND = S.u32();
        public static final Struct.U32 DATA = S.u32();
        public static final int BYTES = S.bytes();

        private EthtoolValue() {}
    }

    /** {@code struct ethtool_cmd}. */
    public static final class EthtoolCommand {
        private static final Struct S = new Struct().skip(12);
        public static final Struct.U16 SPEED = S.u16();
        public static final Struct.U8 DUPLEX = S.u8();
        public static final Struct.U8 PORT = S.u8();
        public static final Struct.U16 SPEED_HIGH = S.skip(12).u16();
        public static final int BYTES = S.skip(14).bytes();

        private EthtoolCommand() {}
    }

    /** {@code struct ethtool_link_settings}, which three masks of link modes follow. */
    public static final class LinkSettings {
        private static final Struct S = new Struct().skip(4);
        public static final Struct.U32 SPEED = S.u32();
        public static final Struct.U8 DUPLEX = S.u8();
        public static final Struct.U8 PORT = S.u8();
        public static final Struct.U8 MASK_WORDS = S.skip(5).u8();
        public static final int BYTES = S.skip(32).bytes();

        private LinkSettings() {}
    }
}
