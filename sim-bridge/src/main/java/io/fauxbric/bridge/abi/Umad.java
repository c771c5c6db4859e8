package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U8;

/** The ABI of {@code /dev/infiniband/umadN}, from {@code rdma/ib_user_mad.h}. */
public final class Umad {
    public static final int REGISTER_AGENT = 0xc01c_1b01;
    public static final int UNREGISTER_AGENT = 0x4004_1b02;
    public static final int ENABLE_PKEY = 0x1b03;
    public static final int REGISTER_AGENT2 = 0xc028_1b04;
    public static final int USER_RMPP = 1;
    public static final int MAX_AGENTS = 32;

    private Umad() {}

    /** {@code ib_user_mad_hdr}, as offsets: it is on every MAD's path, and a byte buffer warms up sooner than a segment. */
    public static final class Header {
        private static final Struct S = new Struct();
        public static final int ID = S.u32().offset();
        public static final int STATUS = S.u32().offset();
        public static final int TIMEOUT_MS = S.u32().offset();
        public static final int RETRIES = S.u32().offset();
        public static final int LENGTH = S.u32().offset();
        public static final int QPN = S.u32().offset();
        public static final int LID = S.skip(4).u16().offset();
        public static final int SL = S.u8().offset();
        public static final int PATH_BITS = S.u8().offset();
        public static final int GRH_PRESENT = S.u8().offset();

        /** The size of {@code ib_user_mad_hdr_old}. */
        public static final int OLD_BYTES = S.skip(23).bytes();

        public static final int PKEY_INDEX = S.u16().offset();
        public static final int BYTES = S.skip(6).bytes();

        private Header() {}
    }

    /** {@code ib_user_mad_reg_req}. */
    public static final class Request {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();
        public static final Part METHOD_MASK = S.part(16, 4);
        public static final U8 QPN = S.u8();
        public static final U8 MGMT_CLASS = S.u8();
        public static final U8 MGMT_CLASS_VERSION = S.u8();
        public static final Part OUI = S.part(3, 1);
        public static final U8 RMPP_VERSION = S.u8();
        public static final int BYTES = S.bytes();

        private Request() {}
    }

    /** {@code ib_user_mad_reg_req2}. */
    public static final class Request2 {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();
        public static final U32 QPN = S.u32();
        public static final U8 MGMT_CLASS = S.u8();
        public static final U8 MGMT_CLASS_VERSION = S.u8();
        public static final U16 RES = S.u16();
        public static final U32 FLAGS = S.u32();
        public static final Part METHOD_MASK = S.part(16, 8);
        public static final U32 OUI = S.u32();
        public static final U8 RMPP_VERSION = S.u8();
        public static final int BYTES = S.bytes();

        private Request2() {}
    }
}
