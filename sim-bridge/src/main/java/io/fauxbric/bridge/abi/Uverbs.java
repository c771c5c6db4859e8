package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;
import io.fauxbric.bridge.abi.Struct.U8;

/** The commands and responses of {@code rdma/ib_user_verbs.h}. */
public final class Uverbs {
    public static final int CMD_MASK = 0xff;
    public static final int CMD_EXTENDED = 0x8000_0000;
    public static final int SRQ_MAX_WR = 1;
    public static final int SRQ_LIMIT = 2;
    /** The bits of a QP's attribute mask that user space may set. */
    public static final int QP_ATTR_MASK = 0x1f_ffff;

    public static final int QP_ATTR_CAP = 1 << 19;
    public static final int PORT_GRH_REQUIRED = 1;

    private Uverbs() {}

    /** {@code ib_uverbs_cmd_hdr}. */
    public static final class Header {
        private static final Struct S = new Struct();
        public static final U32 COMMAND = S.u32();
        public static final U16 IN_WORDS = S.u16();
        public static final U16 OUT_WORDS = S.u16();
        public static final int BYTES = S.bytes();

        private Header() {}
    }

    /** {@code ib_uverbs_ex_cmd_hdr}. */
    public static final class ExHeader {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U16 PROVIDER_IN_WORDS = S.u16();
        public static final U16 PROVIDER_OUT_WORDS = S.u16();
        public static final U32 RESERVED = S.u32();
        public static final int BYTES = S.bytes();

        private ExHeader() {}
    }

    /** {@code __aligned_u64 response}. */
    public static final class Response {
        private static final Struct S = new Struct();
        public static final U64 ADDRESS = S.u64();
        public static final int BYTES = S.bytes();

        private Response() {}
    }

    /** The form of ib_uverbs_destroy_cq, ib_uverbs_query_qp and their like. */
    public static final class ResponseAndHandle {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U32 HANDLE = S.u32();
        public static final U32 ARGUMENT = S.u32();
        public static final int BYTES = S.bytes();

        private ResponseAndHandle() {}
    }

    /** {@code ib_uverbs_async_event_desc}. */
    public static final class AsyncEventDesc {
        private static final Struct S = new Struct();
        public static final U64 ELEMENT = S.u64();
        public static final U32 EVENT_TYPE = S.u32();
        public static final int BYTES = S.skip(4).bytes();

        private AsyncEventDesc() {}
    }

    /** {@code ib_uverbs_get_context_resp}. */
    public static final class GetContextResp {
        private static final Struct S = new Struct();
        public static final U32 ASYNC_FD = S.u32();
        public static final U32 NUM_COMP_VECTORS = S.u32();
        public static final int BYTES = S.bytes();

        private GetContextResp() {}
    }

    /** {@code ib_uverbs_query_device_resp}. */
    public static final class QueryDeviceResp {
        private static final Struct S = new Struct();
        public static final U64 FW_VER = S.u64();
        public static final U64 NODE_GUID = S.u64();
        public static final U64 SYS_IMAGE_GUID = S.u64();
        public static final U64 MAX_MR_SIZE = S.u64();
        public static final U64 PAGE_SIZE_CAP = S.u64();
        public static final U32 VENDOR_ID = S.u32();
        public static final U32 VENDOR_PART_ID = S.u32();
        public static final U32 HW_VER = S.u32();
        public static final U32 MAX_QP = S.u32();
        public static final U32 MAX_QP_WR = S.u32();
        public static final U32 DEVICE_CAP_FLAGS = S.u32();
        public static final U32 MAX_SGE = S.u32();
        public static final U32 MAX_SGE_RD = S.u32();
        public static final U32 MAX_CQ = S.u32();
        public static final U32 MAX_CQE = S.u32();
        public static final U32 MAX_MR = S.u32();
        public static final U32 MAX_PD = S.u32();
        public static final U32 MAX_QP_RD_ATOM = S.u32();
        public static final U32 MAX_RES_RD_ATOM = S.skip(4).u32();
        public static final U32 MAX_QP_INIT_RD_ATOM = S.u32();
        public static final U32 ATOMIC_CAP = S.skip(4).u32();
        public static final U32 MAX_MW = S.skip(8).u32();
        public static final U32 MAX_MCAST_GRP = S.skip(8).u32();
        public static final U32 MAX_MCAST_QP_ATTACH = S.u32();
        public static final U32 MAX_TOTAL_MCAST_QP_ATTACH = S.u32();
        public static final U32 MAX_AH = S.u32();
        public static final U32 MAX_SRQ = S.skip(8).u32();
        public static final U32 MAX_SRQ_WR = S.u32();
        public static final U32 MAX_SRQ_SGE = S.u32();
        public static final U16 MAX_PKEYS = S.u16();
        public static final U8 LOCAL_CA_ACK_DELAY = S.u8();
        public static final U8 PHYS_PORT_CNT = S.u8();
        public static final int BYTES = S.skip(4).bytes();

        private QueryDeviceResp() {}
    }

    /** {@code ib_uverbs_ex_query_device_resp}. */
    public static final class ExQueryDeviceResp {
        private static final Struct S = new Struct();
        public static final Part BASE = S.part(QueryDeviceResp.BYTES, 8);
        public static final U32 RESPONSE_LENGTH = S.skip(4).u32();
        public static final U64 GENERAL_ODP_CAPS = S.u64();
        public static final U32 RC_ODP_CAPS = S.u32();
        public static final U32 UD_ODP_CAPS = S.skip(4).u32();
        public static final U64 DEVICE_CAP_FLAGS_EX = S.skip(20).u64();
        public static final int BYTES = S.skip(72).bytes();

        private ExQueryDeviceResp() {}
    }

    /** {@code ib_uverbs_query_port}. */
    public static final class QueryPort {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U8 PORT_NUM = S.u8();
        public static final int BYTES = S.skip(7).bytes();

        private QueryPort() {}
    }

    /** {@code ib_uverbs_query_port_resp}. */
    public static final class QueryPortResp {
        private static final Struct S = new Struct();
        public static final U32 PORT_CAP_FLAGS = S.u32();
        public static final U32 MAX_MSG_SZ = S.u32();
        public static final U32 BAD_PKEY_CNTR = S.u32();
        public static final U32 QKEY_VIOL_CNTR = S.u32();
        public static final U32 GID_TBL_LEN = S.u32();
        public static final U16 PKEY_TBL_LEN = S.u16();
        public static final U16 LID = S.u16();
        public static final U16 SM_LID = S.u16();
        public static final U8 STATE = S.u8();
        public static final U8 MAX_MTU = S.u8();
        public static final U8 ACTIVE_MTU = S.u8();
        public static final U8 LMC = S.u8();
        public static final U8 MAX_VL_NUM = S.u8();
        public static final U8 SM_SL = S.u8();
        public static final U8 SUBNET_TIMEOUT = S.u8();
        public static final U8 INIT_TYPE_REPLY = S.u8();
        public static final U8 ACTIVE_WIDTH = S.u8();
        public static final U8 ACTIVE_SPEED = S.u8();
        public static final U8 PHYS_STATE = S.u8();
        public static final U8 LINK_LAYER = S.u8();
        public static final U8 FLAGS = S.u8();
        public static final int BYTES = S.skip(1).bytes();

        private QueryPortResp() {}
    }

    /** {@code ib_uverbs_reg_mr}. */
    public static final class RegMr {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U64 START = S.u64();
        public static final U64 LENGTH = S.u64();
        public static final U64 HCA_VA = S.u64();
        public static final U32 PD_HANDLE = S.u32();
        public static final U32 ACCESS_FLAGS = S.u32();
        public static final int BYTES = S.bytes();

        private RegMr() {}
    }

    /** {@code ib_uverbs_reg_mr_resp}. */
    public static final class RegMrResp {
        private static final Struct S = new Struct();
        public static final U32 MR_HANDLE = S.u32();
        public static final U32 LKEY = S.u32();
        public static final U32 RKEY = S.u32();
        public static final int BYTES = S.bytes();

        private RegMrResp() {}
    }

    /** {@code ib_uverbs_alloc_mw}. */
    public static final class AllocMw {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U32 PD_HANDLE = S.u32();
        public static final U8 MW_TYPE = S.u8();
        public static final int BYTES = S.skip(3).bytes();

        private AllocMw() {}
    }

    /** {@code ib_uverbs_alloc_mw_resp}. */
    public static final class AllocMwResp {
        private static final Struct S = new Struct();
        public static final U32 MW_HANDLE = S.u32();
        public static final U32 RKEY = S.u32();
        public static final int BYTES = S.bytes();

        private AllocMwResp() {}
    }

    /** {@code ib_uverbs_create_cq}, after its response address. */
    public static final class CreateCq {
        private static final Struct S = new Struct();
        public static final U64 USER_HANDLE = S.u64();
        public static final U32 CQE = S.u32();
        public static final U32 COMP_VECTOR = S.u32();
        public static final U32 COMP_CHANNEL = S.u32();
        public static final U32 COMP_MASK = S.u32();
        public static final int BYTES = S.bytes();

        private CreateCq() {}
    }

    /** {@code ib_uverbs_create_cq_resp}. */
    public static final class CreateCqResp {
        private static final Struct S = new Struct();
        public static final U32 CQ_HANDLE = S.u32();
        public static final U32 CQE = S.u32();
        public static final int BYTES = S.bytes();

        private CreateCqResp() {}
    }

    /** The form of comp_mask and response_length, which end an extended response. */
    public static final class ExTail {
        private static final Struct S = new Struct();
        public static final U32 COMP_MASK = S.u32();
        public static final U32 RESPONSE_LENGTH = S.u32();
        public static final int BYTES = S.bytes();

        private ExTail() {}
    }

    /** {@code ib_uverbs_req_notify_cq}. */
    public static final class ReqNotifyCq {
        private static final Struct S = new Struct();
        public static final U32 CQ_HANDLE = S.u32();
        public static final U32 SOLICITED_ONLY = S.u32();
        public static final int BYTES = S.bytes();

        private ReqNotifyCq() {}
    }

    /** {@code ib_uverbs_destroy_cq_resp}. */
    public static final class DestroyCqResp {
        private static final Struct S = new Struct();
        public static final U32 COMP_EVENTS_REPORTED = S.u32();
        public static final U32 ASYNC_EVENTS_REPORTED = S.u32();
        public static final int BYTES = S.bytes();

        private DestroyCqResp() {}
    }

    /** {@code ib_uverbs_wc}. */
    public static final class Wc {
        private static final Struct S = new Struct();
        public static final U64 WR_ID = S.u64();
        public static final U32 STATUS = S.u32();
        public static final U32 OPCODE = S.u32();
        public static final U32 VENDOR_ERR = S.u32();
        public static final U32 BYTE_LEN = S.u32();
        public static final U32 IMM_DATA = S.u32();
        public static final U32 QP_NUM = S.u32();
        public static final U32 SRC_QP = S.u32();
        public static final U32 WC_FLAGS = S.u32();
        public static final U16 PKEY_INDEX = S.u16();
        public static final U16 SLID = S.u16();
        public static final U8 SL = S.u8();
        public static final U8 DLID_PATH_BITS = S.u8();
        public static final int BYTES = S.skip(2).bytes();

        private Wc() {}
    }

    /** {@code ib_uverbs_create_ah}. */
    public static final class CreateAh {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U64 USER_HANDLE = S.u64();
        public static final U32 PD_HANDLE = S.u32();
        public static final Part ATTR = S.skip(4).part(AddressLayout.BYTES, 4);
        public static final int BYTES = S.bytes();

        private CreateAh() {}
    }

    /** {@code ib_uverbs_qp_cap}. */
    public static final class QpCap {
        private static final Struct S = new Struct();
        public static final U32 MAX_SEND_WR = S.u32();
        public static final U32 MAX_RECV_WR = S.u32();
        public static final U32 MAX_SEND_SGE = S.u32();
        public static final U32 MAX_RECV_SGE = S.u32();
        public static final U32 MAX_INLINE_DATA = S.u32();
        public static final int BYTES = S.bytes();

        private QpCap() {}
    }

    /** {@code ib_uverbs_create_qp}, after its response address. */
    public static final class CreateQp {
        private static final Struct S = new Struct();
        public static final U64 USER_HANDLE = S.u64();
        public static final U32 PD_HANDLE = S.u32();
        public static final U32 SEND_CQ_HANDLE = S.u32();
        public static final U32 RECV_CQ_HANDLE = S.u32();
        public static final U32 SRQ_HANDLE = S.u32();
        public static final Part CAP = S.part(QpCap.BYTES, 4);
        public static final U8 SQ_SIG_ALL = S.u8();
        public static final U8 QP_TYPE = S.u8();
        public static final U8 IS_SRQ = S.u8();
        public static final int BYTES = S.skip(1).bytes();

        private CreateQp() {}
    }

    /** {@code ib_uverbs_create_qp_resp}. */
    public static final class CreateQpResp {
        private static final Struct S = new Struct();
        public static final U32 QP_HANDLE = S.u32();
        public static final U32 QPN = S.u32();
        public static final Part CAP = S.part(QpCap.BYTES, 4);
        public static final int BYTES = S.skip(4).bytes();

        private CreateQpResp() {}
    }

    /** {@code ib_uverbs_query_qp_resp}. */
    public static final class QueryQpResp {
        private static final Struct S = new Struct();
        public static final Part DEST = S.part(AddressLayout.BYTES, 4);
        public static final Part ALT_DEST = S.part(AddressLayout.BYTES, 4);
        public static final Part CAP = S.part(QpCap.BYTES, 4);
        public static final Part VALUES = S.part(QpValues.BYTES, 4);
        public static final int BYTES = S.skip(4).bytes();

        private QueryQpResp() {}
    }

    /** {@code ib_uverbs_modify_qp}. */
    public static final class ModifyQp {
        private static final Struct S = new Struct();
        public static final Part DEST = S.part(AddressLayout.BYTES, 4);
        public static final Part ALT_DEST = S.part(AddressLayout.BYTES, 4);
        public static final U32 QP_HANDLE = S.u32();
        public static final U32 ATTR_MASK = S.u32();
        public static final Part VALUES = S.part(QpValues.BYTES, 4);
        public static final int BYTES = S.bytes();

        private ModifyQp() {}
    }

    /** The attributes that ib_uverbs_modify_qp and ib_uverbs_query_qp_resp share; the last two are the response's. */
    public static final class QpValues {
        public static final QpLayout LAYOUT =
                new QpLayout(/* states= */ 24, /* stateBytes= */ 1, /* words= */ 0, /* pkeys= */ 20, /* octets= */ 29);
        public static final U8 SQ_DRAINING = new U8(28);
        public static final U8 SQ_SIG_ALL = new U8(38);
        public static final int BYTES = 40;

        private QpValues() {}
    }

    /** {@code ib_uverbs_post_send}. */
    public static final class PostSend {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U32 QP_HANDLE = S.u32();
        public static final U32 WR_COUNT = S.u32();
        public static final U32 SGE_COUNT = S.u32();
        public static final U32 WQE_SIZE = S.u32();
        public static final int BYTES = S.bytes();

        private PostSend() {}
    }

    /** {@code ib_uverbs_attach_mcast}. */
    public static final class AttachMcast {
        private static final Struct S = new Struct();
        public static final Part GID = S.part(16, 1);
        public static final U32 QP_HANDLE = S.u32();
        public static final U16 MLID = S.u16();
        public static final int BYTES = S.skip(2).bytes();

        private AttachMcast() {}
    }

    /** {@code ib_uverbs_create_srq}. */
    public static final class CreateSrq {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U64 USER_HANDLE = S.u64();
        public static final U32 PD_HANDLE = S.u32();
        public static final U32 MAX_WR = S.u32();
        public static final U32 MAX_SGE = S.u32();
        public static final U32 SRQ_LIMIT = S.u32();
        public static final int BYTES = S.bytes();

        private CreateSrq() {}
    }

    /** {@code ib_uverbs_create_srq_resp}. */
    public static final class CreateSrqResp {
        private static final Struct S = new Struct();
        public static final U32 SRQ_HANDLE = S.u32();
        public static final U32 MAX_WR = S.u32();
        public static final U32 MAX_SGE = S.u32();
        public static final U32 SRQN = S.u32();
        public static final int BYTES = S.bytes();

        private CreateSrqResp() {}
    }

    /** {@code ib_uverbs_modify_srq}. */
    public static final class ModifySrq {
        private static final Struct S = new Struct();
        public static final U32 SRQ_HANDLE = S.u32();
        public static final U32 ATTR_MASK = S.u32();
        public static final U32 MAX_WR = S.u32();
        public static final U32 SRQ_LIMIT = S.u32();
        public static final int BYTES = S.bytes();

        private ModifySrq() {}
    }

    /** {@code ib_uverbs_query_srq_resp}. */
    public static final class QuerySrqResp {
        private static final Struct S = new Struct();
        public static final U32 MAX_WR = S.u32();
        public static final U32 MAX_SGE = S.u32();
        public static final U32 SRQ_LIMIT = S.u32();
        public static final int BYTES = S.skip(4).bytes();

        private QuerySrqResp() {}
    }

    /** {@code ib_uverbs_sge}. */
    public static final class Sge {
        private static final Struct S = new Struct();
        public static final U64 ADDR = S.u64();
        public static final U32 LENGTH = S.u32();
        public static final U32 LKEY = S.u32();
        public static final int BYTES = S.bytes();

        private Sge() {}
    }
}
