package io.fauxbric.bridge.abi;

/** From {@code linux/rtnetlink.h}, {@code if_link.h}, {@code if_addr.h}, {@code neighbour.h} and {@code fib_rules.h}. */
public final class Rtnetlink {
    public static final int RTM_NEWLINK = 16;
    public static final int RTM_GETLINK = 18;
    public static final int RTM_NEWADDR = 20;
    public static final int RTM_GETADDR = 22;
    public static final int RTM_NEWROUTE = 24;
    public static final int RTM_GETROUTE = 26;
    public static final int RTM_NEWNEIGH = 28;
    public static final int RTM_GETNEIGH = 30;
    public static final int RTM_NEWRULE = 32;
    public static final int RTM_GETRULE = 34;
    public static final int RTNL_KIND_MASK = 3;
    public static final int RTNL_KIND_GET = 2;

    public static final int IFLA_ADDRESS = 1;
    public static final int IFLA_BROADCAST = 2;
    public static final int IFLA_IFNAME = 3;
    public static final int IFLA_MTU = 4;
    public static final int IFLA_TXQLEN = 13;
    public static final int IFLA_OPERSTATE = 16;
    public static final int IFLA_LINKMODE = 17;
    public static final int IFLA_GROUP = 27;
    public static final int IFLA_CARRIER = 33;
    public static final int IF_OPER_UNKNOWN = 0;
    public static final int IF_OPER_DOWN = 2;
    public static final int IF_OPER_UP = 6;

    public static final int IFA_ADDRESS = 1;
    public static final int IFA_LOCAL = 2;
    public static final int IFA_LABEL = 3;
    public static final int IFA_BROADCAST = 4;
    public static final int IFA_CACHEINFO = 6;
    public static final int IFA_F_PERMANENT = 0x80;
    public static final int INFINITY_LIFE_TIME = -1;

    public static final int RTA_DST = 1;

    public static final int RTA_OIF = 4;
    public static final int RTA_PRIORITY = 6;
    public static final int RTA_PREFSRC = 7;
    public static final int RTA_TABLE = 15;
    public static final int RTN_UNICAST = 1;
    public static final int RTN_LOCAL = 2;
    public static final int RTPROT_KERNEL = 2;
    public static final int RTNH_F_LINKDOWN = 16;
    public static final int RTM_F_CLONED = 0x200;
    public static final int IP6_RT_PRIO_ADDRCONF = 256;
    public static final int RT_SCOPE_UNIVERSE = 0;
    public static final int RT_SCOPE_LINK = 253;
    public static final int RT_SCOPE_HOST = 254;
    public static final int RT_TABLE_DEFAULT = 253;
    public static final int RT_TABLE_MAIN = 254;
    public static final int RT_TABLE_LOCAL = 255;

    public static final int NDA_DST = 1;
    public static final int NDA_LLADDR = 2;
    public static final int NUD_REACHABLE = 2;

    public static final int FRA_PRIORITY = 6;
    public static final int FRA_TABLE = 15;
    public static final int FR_ACT_TO_TBL = 1;

    /** The first byte of every message's structure. */
    public static final Struct.U8 FAMILY = new Struct.U8(0);

    private Rtnetlink() {}

    /** {@code struct ifinfomsg}. */
    public static final class LinkInfo {
        private static final Struct S = new Struct().skip(2);
        public static final Struct.U16 TYPE = S.u16();
        public static final Struct.U32 INDEX = S.u32();
        public static final Struct.U32 FLAGS = S.u32();
        public static final int BYTES = S.skip(4).bytes();

        private LinkInfo() {}
    }

    /** {@code struct ifaddrmsg}. */
    public static final class AddressInfo {
        private static final Struct S = new Struct().skip(1);
        public static final Struct.U8 PREFIX_LENGTH = S.u8();
        public static final Struct.U8 FLAGS = S.u8();
        public static final Struct.U8 SCOPE = S.u8();
        public static final Struct.U32 INDEX = S.u32();
        public static final int BYTES = S.bytes();

        private AddressInfo() {}
    }

    /** {@code struct rtmsg}, and {@code struct fib_rule_hdr}, whose action stands in the type's place. */
    public static final class RouteInfo {
        private static final Struct S = new Struct().skip(1);
        public static final Struct.U8 DESTINATION_LENGTH = S.u8();
        public static final Struct.U8 TABLE = S.skip(2).u8();
        public static final Struct.U8 PROTOCOL = S.u8();
        public static final Struct.U8 SCOPE = S.u8();
        public static final Struct.U8 TYPE = S.u8();
        public static final Struct.U32 FLAGS = S.u32();
        public static final int BYTES = S.bytes();

        private RouteInfo() {}
    }

    /** {@code struct ndmsg}. */
    public static final class NeighbourInfo {
        private static final Struct S = new Struct().skip(4);
        public static final Struct.U32 INDEX = S.u32();
        public static final Struct.U16 STATE = S.u16();
        public static final Struct.U8 TYPE = S.skip(1).u8();
        public static final int BYTES = S.bytes();

        private NeighbourInfo() {}
    }
}
