package io.fauxbric.bridge.abi;

/** From {@code linux/netlink.h}. */
public final class Netlink {
    public static final int NETLINK_ROUTE = 0;
    public static final int NETLINK_RDMA = 20;

    public static final int NLMSG_ERROR = 2;
    public static final int NLMSG_DONE = 3;
    /** Types below this are netlink's own. */
    public static final int NLMSG_MIN_TYPE = 16;

    public static final int NLM_F_REQUEST = 1;
    public static final int NLM_F_MULTI = 2;
    public static final int NLM_F_ACK = 4;
    public static final int NLM_F_CAPPED = 0x100;
    public static final int NLM_F_DUMP = 0x300;

    public static final int NLA_HDRLEN = 4;
    public static final int NLA_TYPE_MASK = 0x3fff;

    public static final int SOL_NETLINK = 270;
    public static final int NETLINK_CAP_ACK = 10;
    public static final int NETLINK_GET_STRICT_CHK = 12;

    private Netlink() {}

    /** {@code struct nlmsghdr}. */
    public static final class Header {
        private static final Struct S = new Struct();
        public static final Struct.U32 LENGTH = S.u32();
        public static final Struct.U16 TYPE = S.u16();
        public static final Struct.U16 FLAGS = S.u16();
        public static final Struct.U32 SEQUENCE = S.u32();
        public static final Struct.U32 PORT = S.u32();
        public static final int BYTES = S.bytes();

        private Header() {}
    }

    /** Messages and attributes start at multiples of four bytes. */
    public static int align(int bytes) {
        return (bytes + 3) & ~3;
    }
}
