package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;
import io.fauxbric.bridge.abi.Struct.U8;

/** From {@code rdma/ib_user_sa.h}. */
public final class UserSa {
    /** {@code IB_PATH_GMP | IB_PATH_PRIMARY | IB_PATH_BIDIRECTIONAL}. */
    public static final int PRIMARY_PATH = 0x2b;

    /** {@code IB_SA_EQ}. */
    public static final int SELECTOR_EXACTLY = 2;

    private UserSa() {}

    /** {@code struct ib_user_path_rec}. */
    public static final class UserPathRec {
        private static final Struct S = new Struct();
        public static final Part DGID = S.part(16, 1);
        public static final Part SGID = S.part(16, 1);
        public static final U16 DLID = S.u16();
        public static final U16 SLID = S.u16();
        public static final U32 FLOW_LABEL = S.skip(4).u32();
        public static final U32 REVERSIBLE = S.u32();
        public static final U32 MTU = S.u32();
        public static final U16 PKEY = S.u16();
        public static final U8 HOP_LIMIT = S.u8();
        public static final U8 TRAFFIC_CLASS = S.u8();
        public static final U8 SL = S.skip(1).u8();
        public static final U8 MTU_SELECTOR = S.u8();
        public static final U8 RATE_SELECTOR = S.u8();
        public static final U8 RATE = S.u8();
        public static final U8 PACKET_LIFE_TIME_SELECTOR = S.u8();
        public static final U8 PACKET_LIFE_TIME = S.u8();
        public static final int BYTES = S.bytes();

        private UserPathRec() {}
    }

    /** {@code struct ib_path_rec_data}: flags, then the record as it is on the wire (IBA 15.2.5.16). */
    public static final class PathRecData {
        private static final Struct S = new Struct();
        public static final U32 FLAGS = S.u32();
        public static final U64 SERVICE_ID = S.u64();
        public static final Part DGID = S.part(16, 1);
        public static final Part SGID = S.part(16, 1);
        public static final U16 DLID = S.u16();
        public static final U16 SLID = S.u16();
        public static final U32 FLOW_LABEL_HOP_LIMIT = S.u32();
        public static final U8 TRAFFIC_CLASS = S.u8();
        public static final U8 REVERSIBLE_NUMB_PATH = S.u8();
        public static final U16 PKEY = S.u16();
        public static final U16 QOS_CLASS_SL = S.u16();

        // Each of these has its selector in its top two bits.
        public static final U8 MTU = S.u8();
        public static final U8 RATE = S.u8();
        public static final U8 PACKET_LIFE_TIME = S.u8();
        public static final int BYTES = S.bytes();

        private PathRecData() {}
    }
}
