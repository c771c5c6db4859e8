package io.fauxbric.checks.libibverbs;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;
import io.fauxbric.bridge.abi.Struct.U8;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.verbs.QpAttribute;
import java.util.List;

/** The fields that we use of the structures in {@code infiniband/verbs.h}, whose offsets rdma-core keeps stable. */
final class Layouts {
    private Layouts() {}

    /** The head of {@code ibv_context}, with the table that the header's inline functions call through. */
    interface Context {
        U64 ALLOC_MW = new U64(64);
        U64 BIND_MW = new U64(72);
        U64 DEALLOC_MW = new U64(80);
        U64 POLL_CQ = new U64(96);
        U64 REQ_NOTIFY_CQ = new U64(104);
        U64 POST_SRQ_RECV = new U64(168);
        U64 POST_SEND = new U64(208);
        U64 POST_RECV = new U64(216);
        U32 ASYNC_FD = new U32(268);
        int BYTES = 272;
    }

    /** What the library's own objects tell. Each lies within the first {@code BYTES} of its object, or ends it. */
    interface Fields {
        U32 MR_LKEY = new U32(36);
        U32 MR_RKEY = new U32(40);
        U32 MW_RKEY = new U32(16);
        U32 CQ_CQE = new U32(28);
        U32 CHANNEL_FD = new U32(8);
        U32 QP_NUM = new U32(52);
        int BYTES = 56;
    }

    interface DeviceAttr {
        U64 NODE_GUID = new U64(64);
        U32 VENDOR_ID = new U32(96);
        U32 VENDOR_PART_ID = new U32(100);
        U32 MAX_QP = new U32(108);
        U32 MAX_QP_WR = new U32(112);
        U32 DEVICE_CAP_FLAGS = new U32(116);
        U32 MAX_SGE = new U32(120);
        U32 MAX_CQE = new U32(132);
        U32 MAX_QP_RD_ATOM = new U32(144);
        U32 MAX_QP_INIT_RD_ATOM = new U32(156);
        U32 ATOMIC_CAP = new U32(164);
        U32 MAX_MW = new U32(176);
        U32 MAX_SRQ = new U32(212);
        U32 MAX_SRQ_WR = new U32(216);
        U32 MAX_SRQ_SGE = new U32(220);
        U8 PHYS_PORT_CNT = new U8(227);
        int BYTES = 232;
    }

    interface PortAttr {
        U32 STATE = new U32(0);
        U32 MAX_MTU = new U32(4);
        U32 ACTIVE_MTU = new U32(8);
        U32 GID_TBL_LEN = new U32(12);
        U32 MAX_MSG_SZ = new U32(20);
        U16 PKEY_TBL_LEN = new U16(32);
        U16 LID = new U16(34);
        U8 LMC = new U8(38);
        U8 LINK_LAYER = new U8(46);
        int BYTES = 56;
        List<LinkLayer> LINK_LAYERS = List.of(LinkLayer.UNSPECIFIED, LinkLayer.INFINIBAND, LinkLayer.ETHERNET);
    }

    interface GidEntry {
        Part GID = new Part(0, Gid.BYTES);
        U32 TYPE = new U32(24);
        int BYTES = 32;
        List<GidType> TYPES = List.of(GidType.IB, GidType.ROCE_V1, GidType.ROCE_V2);
    }

    interface Event {
        U64 QP = new U64(0);
        U32 PORT_NUM = new U32(0);
        U32 TYPE = new U32(8);
        int BYTES = 16;
    }

    interface Wc {
        U64 WR_ID = new U64(0);
        U32 STATUS = new U32(8);
        U32 OPCODE = new U32(12);
        U32 BYTE_LEN = new U32(20);
        U32 IMM_DATA = new U32(24);
        U32 QP_NUM = new U32(28);
        U32 SRC_QP = new U32(32);
        U32 FLAGS = new U32(36);
        U16 PKEY_INDEX = new U16(40);
        U16 SLID = new U16(42);
        U8 SL = new U8(44);
        U8 DLID_PATH_BITS = new U8(45);
        int BYTES = 48;
    }

    interface QpInitAttr {
        U64 SEND_CQ = new U64(8);
        U64 RECV_CQ = new U64(16);
        U64 SRQ = new U64(24);
        U32 MAX_SEND_WR = new U32(32);
        U32 MAX_RECV_WR = new U32(36);
        U32 MAX_SEND_SGE = new U32(40);
        U32 MAX_RECV_SGE = new U32(44);
        U32 MAX_INLINE_DATA = new U32(48);
        U32 QP_TYPE = new U32(52);
        U32 SQ_SIG_ALL = new U32(56);
        int BYTES = 64;
    }

    interface SrqAttr {
        U32 MAX_WR = new U32(0);
        U32 MAX_SGE = new U32(4);
        U32 LIMIT = new U32(8);
        int BYTES = 12;
        int LIMIT_MASK = 2;
    }

    interface SrqInitAttr {
        Part ATTR = new Part(8, SrqAttr.BYTES);
        int BYTES = 24;
    }

    interface AhAttr {
        Part DGID = new Part(0, Gid.BYTES);
        U32 FLOW_LABEL = new U32(16);
        U8 SGID_INDEX = new U8(20);
        U8 HOP_LIMIT = new U8(21);
        U8 TRAFFIC_CLASS = new U8(22);
        U16 DLID = new U16(24);
        U8 SL = new U8(26);
        U8 SRC_PATH_BITS = new U8(27);
        U8 STATIC_RATE = new U8(28);
        U8 IS_GLOBAL = new U8(29);
        U8 PORT_NUM = new U8(30);
        int BYTES = 32;
    }

    interface QpAttr {
        Part AH_ATTR = new Part(56, AhAttr.BYTES);
        Part ALT_AH_ATTR = new Part(88, AhAttr.BYTES);
        int BYTES = 144;

        /** The offset and width of a numeric attribute. */
        static Part of(QpAttribute attribute) {
            return switch (attribute) {
                case STATE -> new Part(0, 4);
                case CURRENT_STATE -> new Part(4, 4);
                case PATH_MTU -> new Part(8, 4);
                case PATH_MIGRATION_STATE -> new Part(12, 4);
                case QKEY -> new Part(16, 4);
                case RQ_PSN -> new Part(20, 4);
                case SQ_PSN -> new Part(24, 4);
                case DEST_QP -> new Part(28, 4);
                case ACCESS_FLAGS -> new Part(32, 4);
                case PKEY_INDEX -> new Part(120, 2);
                case ALT_PKEY_INDEX -> new Part(122, 2);
                case SQD_NOTIFY -> new Part(124, 1);
                case MAX_RD_ATOMIC -> new Part(126, 1);
                case MAX_DEST_RD_ATOMIC -> new Part(127, 1);
                case MIN_RNR_TIMER -> new Part(128, 1);
                case PORT -> new Part(129, 1);
                case TIMEOUT -> new Part(130, 1);
                case RETRY_COUNT -> new Part(131, 1);
                case RNR_RETRY -> new Part(132, 1);
                case ALT_PORT -> new Part(133, 1);
                case ALT_TIMEOUT -> new Part(134, 1);
            };
        }
    }

    interface SgEntry {
        U64 ADDR = new U64(0);
        U32 LENGTH = new U32(8);
        U32 LKEY = new U32(12);
        int BYTES = 16;
    }

    /** {@code ibv_recv_wr}, which is also how {@code ibv_send_wr} begins. */
    interface Wr {
        U64 WR_ID = new U64(0);
        U64 SG_LIST = new U64(16);
        U32 NUM_SGE = new U32(24);
        int BYTES = 32;
    }

    interface SendWr {
        U32 OPCODE = new U32(28);
        U32 SEND_FLAGS = new U32(32);
        U32 IMM_DATA = new U32(36);
        U64 REMOTE_ADDR = new U64(40);
        U32 RDMA_RKEY = new U32(48);
        U64 COMPARE_ADD = new U64(48);
        U64 SWAP = new U64(56);
        U32 ATOMIC_RKEY = new U32(64);
        U64 AH = new U64(40);
        U32 REMOTE_QPN = new U32(48);
        U32 REMOTE_QKEY = new U32(52);
        U64 MW = new U64(80);
        U32 MW_RKEY = new U32(88);
        Part BIND_INFO = new Part(96, BindInfo.BYTES);
        int BYTES = 128;
        int INLINE_FLAG = 8;
    }

    interface MwBind {
        U64 WR_ID = new U64(0);
        U32 SEND_FLAGS = new U32(8);
        Part BIND_INFO = new Part(16, BindInfo.BYTES);
        int BYTES = 48;
    }

    interface BindInfo {
        U64 MR = new U64(0);
        U64 ADDR = new U64(8);
        U64 LENGTH = new U64(16);
        U32 ACCESS_FLAGS = new U32(24);
        int BYTES = 32;
    }

    /** From {@code poll.h}. */
    interface PollFd {
        U32 FD = new U32(0);
        U16 EVENTS = new U16(4);
        int BYTES = 8;
        int POLLIN = 1;
    }
}
