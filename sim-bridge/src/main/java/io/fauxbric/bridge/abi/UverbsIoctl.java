package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;

/** The ioctl form of uverbs, from {@code rdma/rdma_user_ioctl_cmds.h} and {@code rdma/ib_user_ioctl_verbs.h}. */
public final class UverbsIoctl {
    public static final int RDMA_VERBS_IOCTL = 0xc018_1b01;
    public static final int MANDATORY = 1;
    public static final int VALID_OUTPUT = 2;
    public static final int UHW_IN = 0x1000;
    public static final int UHW_OUT = 0x1001;
    public static final int CORE_SUPPORT_OPTIONAL_MR_ACCESS = 1;
    public static final int QP_CREATE_SQ_SIG_ALL = 1 << 12;

    private UverbsIoctl() {}

    /** {@code ib_uverbs_ioctl_hdr}. */
    public static final class Header {
        private static final Struct S = new Struct();
        public static final U16 LENGTH = S.u16();
        public static final U16 OBJECT_ID = S.u16();
        public static final U16 METHOD_ID = S.u16();
        public static final U16 NUM_ATTRS = S.u16();
        public static final U64 RESERVED1 = S.u64();
        public static final U32 DRIVER_ID = S.u32();
        public static final U32 RESERVED2 = S.u32();
        public static final int BYTES = S.bytes();

        private Header() {}
    }

    /** {@code ib_uverbs_attr}. */
    public static final class Attr {
        private static final Struct S = new Struct();
        public static final U16 ATTR_ID = S.u16();
        public static final U16 LEN = S.u16();
        public static final U16 FLAGS = S.u16();
        public static final U64 DATA = S.skip(2).u64();
        public static final int BYTES = S.bytes();

        private Attr() {}
    }

    /** {@code ib_uverbs_query_port_resp_ex}. */
    public static final class QueryPortRespEx {
        private static final Struct S = new Struct();
        public static final Part LEGACY = S.part(Uverbs.QueryPortResp.BYTES, 4);
        public static final U16 PORT_CAP_FLAGS2 = S.u16();
        public static final U32 ACTIVE_SPEED_EX = S.skip(2).u32();
        public static final int BYTES = S.bytes();

        private QueryPortRespEx() {}
    }

    /** {@code ib_uverbs_gid_entry}. */
    public static final class GidEntry {
        private static final Struct S = new Struct();
        public static final Part GID = S.part(16, 8);
        public static final U32 GID_INDEX = S.u32();
        public static final U32 PORT_NUM = S.u32();
        public static final U32 GID_TYPE = S.u32();
        public static final U32 NETDEV_IFINDEX = S.u32();
        public static final int BYTES = S.bytes();

        private GidEntry() {}
    }
}
