package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U8;

/** {@code struct ib_uverbs_qp_attr} from {@code rdma/ib_user_verbs.h}, which only {@code rdma_cm} answers with. */
public final class UserQpAttr {
    private static final Struct S = new Struct();
    public static final U32 QP_ATTR_MASK = S.u32();
    public static final U32 QP_STATE = S.u32();
    public static final U32 PATH_MTU = S.skip(4).u32();
    public static final U32 QKEY = S.skip(4).u32();
    public static final U32 RQ_PSN = S.u32();
    public static final U32 SQ_PSN = S.u32();
    public static final U32 DEST_QP_NUM = S.u32();
    public static final U32 QP_ACCESS_FLAGS = S.u32();
    public static final Part AH_ATTR = S.part(AhAttr.BYTES, 4);
    public static final U16 PKEY_INDEX = S.skip(AhAttr.BYTES + 20).u16();
    public static final U8 MAX_RD_ATOMIC = S.skip(4).u8();
    public static final U8 MAX_DEST_RD_ATOMIC = S.u8();
    public static final U8 MIN_RNR_TIMER = S.u8();
    public static final U8 PORT_NUM = S.u8();
    public static final U8 TIMEOUT = S.u8();
    public static final U8 RETRY_CNT = S.u8();
    public static final U8 RNR_RETRY = S.u8();
    public static final int BYTES = S.skip(7).bytes();

    private UserQpAttr() {}

    /** {@code struct ib_uverbs_ah_attr}. */
    public static final class AhAttr {
        private static final Struct S = new Struct();
        public static final Part DGID = S.part(16, 1);
        public static final U32 FLOW_LABEL = S.u32();
        public static final U8 SGID_INDEX = S.u8();
        public static final U8 HOP_LIMIT = S.u8();
        public static final U8 TRAFFIC_CLASS = S.u8();
        public static final U16 DLID = S.u16();
        public static final U8 SL = S.u8();
        public static final U8 SRC_PATH_BITS = S.u8();
        public static final U8 STATIC_RATE = S.u8();
        public static final U8 IS_GLOBAL = S.u8();
        public static final U8 PORT_NUM = S.u8();
        public static final int BYTES = S.bytes();

        private AhAttr() {}
    }
}
