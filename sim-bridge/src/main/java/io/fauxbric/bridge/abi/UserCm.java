package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;
import io.fauxbric.bridge.abi.Struct.U8;

/** From {@code rdma/rdma_user_cm.h}. Each class is the {@code rdma_ucm_} structure of its name. */
public final class UserCm {
    public static final int CMD_CREATE_ID = 0;
    public static final int CMD_DESTROY_ID = 1;
    public static final int CMD_BIND_IP = 2;
    public static final int CMD_RESOLVE_IP = 3;
    public static final int CMD_RESOLVE_ROUTE = 4;
    public static final int CMD_QUERY_ROUTE = 5;
    public static final int CMD_CONNECT = 6;
    public static final int CMD_LISTEN = 7;
    public static final int CMD_ACCEPT = 8;
    public static final int CMD_REJECT = 9;
    public static final int CMD_DISCONNECT = 10;
    public static final int CMD_INIT_QP_ATTR = 11;
    public static final int CMD_GET_EVENT = 12;
    public static final int CMD_GET_OPTION = 13;
    public static final int CMD_SET_OPTION = 14;
    public static final int CMD_NOTIFY = 15;
    public static final int CMD_JOIN_IP_MCAST = 16;
    public static final int CMD_LEAVE_MCAST = 17;
    public static final int CMD_MIGRATE_ID = 18;
    public static final int CMD_QUERY = 19;
    public static final int CMD_BIND = 20;
    public static final int CMD_RESOLVE_ADDR = 21;
    public static final int CMD_JOIN_MCAST = 22;

    public static final int QUERY_ADDR = 0;
    public static final int QUERY_PATH = 1;
    public static final int QUERY_GID = 2;

    public static final int OPTION_ID = 0;
    public static final int OPTION_IB = 1;
    public static final int OPTION_ID_TOS = 0;
    public static final int OPTION_ID_REUSEADDR = 1;
    public static final int OPTION_ID_AFONLY = 2;
    public static final int OPTION_ID_ACK_TIMEOUT = 3;
    public static final int OPTION_IB_PATH = 1;

    public static final int JOIN_FLAG_FULLMEMBER = 0;
    public static final int JOIN_FLAG_SENDONLY_FULLMEMBER = 1;

    /** {@code IB_EVENT_COMM_EST}. */
    public static final int EVENT_COMM_EST = 4;

    public static final int MAX_PRIVATE_DATA = 256;
    public static final int SOCKADDR_STORAGE_BYTES = 128;

    private UserCm() {}

    public static final class Header {
        private static final Struct S = new Struct();
        public static final U32 CMD = S.u32();
        public static final U16 IN = S.u16();
        public static final U16 OUT = S.u16();
        public static final int BYTES = S.bytes();

        private Header() {}
    }

    public static final class CreateId {
        private static final Struct S = new Struct();
        public static final U64 UID = S.u64();
        public static final U64 RESPONSE = S.u64();
        public static final U16 PS = S.u16();
        public static final U8 QP_TYPE = S.u8();

        private CreateId() {}
    }

    /** {@code destroy_id}, {@code query}, {@code init_qp_attr}, {@code migrate_id} and {@code get_event}. */
    public static final class Question {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U32 ID = S.u32();

        /** The query's option, the QP's state, or the descriptor to migrate from. */
        public static final U32 ARGUMENT = S.u32();

        private Question() {}
    }

    /** {@code resolve_route}, {@code listen}, {@code notify} and {@code disconnect}. */
    public static final class Order {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();

        /** The timeout, the backlog, or the event. */
        public static final U32 ARGUMENT = S.u32();

        private Order() {}
    }

    public static final class BindIp {
        private static final Struct S = new Struct();
        public static final Part ADDR = S.skip(8).part(Sockets.In6.BYTES, 4);
        public static final U32 ID = S.u32();

        private BindIp() {}
    }

    public static final class Bind {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();
        public static final U16 ADDR_SIZE = S.u16();
        public static final U16 RESERVED = S.u16();
        public static final Part ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);

        private Bind() {}
    }

    public static final class ResolveIp {
        private static final Struct S = new Struct();
        public static final Part SRC_ADDR = S.part(Sockets.In6.BYTES, 4);
        public static final Part DST_ADDR = S.part(Sockets.In6.BYTES, 4);
        public static final U32 ID = S.u32();
        public static final U32 TIMEOUT_MS = S.u32();

        private ResolveIp() {}
    }

    public static final class ResolveAddr {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();
        public static final U32 TIMEOUT_MS = S.u32();
        public static final U16 SRC_SIZE = S.u16();
        public static final U16 DST_SIZE = S.u16();
        public static final U32 RESERVED = S.u32();
        public static final Part SRC_ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);
        public static final Part DST_ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);

        private ResolveAddr() {}
    }

    public static final class QueryRouteResp {
        private static final Struct S = new Struct();
        public static final U64 NODE_GUID = S.u64();
        public static final Part IB_ROUTE = S.part(2 * UserSa.UserPathRec.BYTES, 4);
        public static final Part SRC_ADDR = S.part(Sockets.In6.BYTES, 4);
        public static final Part DST_ADDR = S.part(Sockets.In6.BYTES, 4);
        public static final U32 NUM_PATHS = S.u32();
        public static final U8 PORT_NUM = S.u8();
        public static final U32 IBDEV_INDEX = S.u32();
        public static final int BYTES = S.skip(4).bytes();

        private QueryRouteResp() {}
    }

    public static final class QueryAddrResp {
        private static final Struct S = new Struct();
        public static final U64 NODE_GUID = S.u64();
        public static final U8 PORT_NUM = S.u8();
        public static final U16 PKEY = S.u16();
        public static final U16 SRC_SIZE = S.u16();
        public static final U16 DST_SIZE = S.u16();
        public static final Part SRC_ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);
        public static final Part DST_ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);
        public static final U32 IBDEV_INDEX = S.u32();
        public static final int BYTES = S.bytes();

        private QueryAddrResp() {}
    }

    public static final class QueryPathResp {
        private static final Struct S = new Struct();
        public static final U32 NUM_PATHS = S.u32();
        public static final Part PATH_DATA = S.skip(4).part(UserSa.PathRecData.BYTES, 4);
        public static final int BYTES = S.bytes();

        private QueryPathResp() {}
    }

    public static final class ConnParam {
        private static final Struct S = new Struct();
        public static final U32 QP_NUM = S.u32();
        public static final U32 QKEY = S.u32();
        public static final Part PRIVATE_DATA = S.part(MAX_PRIVATE_DATA, 1);
        public static final U8 PRIVATE_DATA_LEN = S.u8();
        public static final U8 SRQ = S.u8();
        public static final U8 RESPONDER_RESOURCES = S.u8();
        public static final U8 INITIATOR_DEPTH = S.u8();
        public static final U8 FLOW_CONTROL = S.u8();
        public static final U8 RETRY_COUNT = S.u8();
        public static final U8 RNR_RETRY_COUNT = S.u8();
        public static final U8 VALID = S.u8();
        public static final int BYTES = S.bytes();

        private ConnParam() {}
    }

    public static final class UdParam {
        private static final Struct S = new Struct();
        public static final U32 QP_NUM = S.u32();
        public static final U32 QKEY = S.u32();
        public static final Part AH_ATTR = S.part(AddressLayout.BYTES, 4);
        public static final Part PRIVATE_DATA = S.part(MAX_PRIVATE_DATA, 1);
        public static final U8 PRIVATE_DATA_LEN = S.u8();
        public static final int BYTES = S.skip(7).bytes();

        private UdParam() {}
    }

    /** {@code accept} is the same, after {@link #ACCEPT_UID}. Older libraries leave out the last two fields. */
    public static final class Connect {
        public static final U64 ACCEPT_UID = new U64(0);

        private static final Struct S = new Struct();
        public static final Part CONN_PARAM = S.part(ConnParam.BYTES, 4);
        public static final U32 ID = S.u32();
        public static final U32 ECE_VENDOR_ID = S.skip(4).u32();
        public static final U32 ECE_ATTR_MOD = S.u32();
        public static final int BYTES = S.bytes();

        private Connect() {}
    }

    public static final class Reject {
        private static final Struct S = new Struct();
        public static final U32 ID = S.u32();
        public static final U8 PRIVATE_DATA_LEN = S.u8();
        public static final U8 REASON = S.u8();
        public static final Part PRIVATE_DATA = S.skip(2).part(MAX_PRIVATE_DATA, 1);

        private Reject() {}
    }

    public static final class JoinIpMcast {
        private static final Struct S = new Struct();
        public static final Part ADDR = S.skip(16).part(Sockets.In6.BYTES, 4);
        public static final U32 ID = S.u32();

        private JoinIpMcast() {}
    }

    /** Its first two fields are those of {@link JoinIpMcast} too. */
    public static final class JoinMcast {
        private static final Struct S = new Struct();
        public static final U64 RESPONSE = S.u64();
        public static final U64 UID = S.u64();
        public static final U32 ID = S.u32();
        public static final U16 ADDR_SIZE = S.u16();
        public static final U16 JOIN_FLAGS = S.u16();
        public static final Part ADDR = S.part(SOCKADDR_STORAGE_BYTES, 8);

        private JoinMcast() {}
    }

    public static final class EventResp {
        private static final Struct S = new Struct();
        public static final U64 UID = S.u64();
        public static final U32 ID = S.u32();
        public static final U32 EVENT = S.u32();
        public static final U32 STATUS = S.u32();
        public static final Part PARAM = S.part(UdParam.BYTES, 4);
        public static final U32 RESERVED = S.u32();
        public static final U32 ECE_VENDOR_ID = S.u32();
        public static final U32 ECE_ATTR_MOD = S.u32();
        public static final int BYTES = S.bytes();

        private EventResp() {}
    }

    public static final class SetOption {
        private static final Struct S = new Struct();
        public static final U64 OPTVAL = S.u64();
        public static final U32 ID = S.u32();
        public static final U32 LEVEL = S.u32();
        public static final U32 OPTNAME = S.u32();
        public static final U32 OPTLEN = S.u32();

        private SetOption() {}
    }

    /** {@code struct sockaddr_ib} from {@code rdma/ib.h}. All but the family is big-endian. */
    public static final class SockaddrIb {
        public static final int AF_IB = 27;

        private static final Struct S = new Struct().skip(2);
        public static final U16 PKEY = S.u16();

        /** {@code sockaddr_in6} has it at the same place. */
        public static final U32 FLOWINFO = S.u32();

        public static final Part ADDRESS = S.part(16, 8);
        public static final U64 SID = S.u64();
        public static final U64 SID_MASK = S.u64();
        public static final int BYTES = S.skip(8).bytes();

        private SockaddrIb() {}
    }
}
