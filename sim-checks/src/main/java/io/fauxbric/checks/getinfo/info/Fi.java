package io.fauxbric.checks.getinfo.info;

/** Constants of {@code rdma/fabric.h} and {@code rdma/fi_errno.h}, without their {@code FI_} prefix. */
public final class Fi {
    // Capabilities.
    public static final long MSG = 1L << 1;
    public static final long RMA = 1L << 2;
    public static final long TAGGED = 1L << 3;
    public static final long ATOMIC = 1L << 4;
    public static final long MULTICAST = 1L << 5;
    public static final long COLLECTIVE = 1L << 6;
    public static final long READ = 1L << 8;
    public static final long WRITE = 1L << 9;
    public static final long RECV = 1L << 10;
    public static final long SEND = 1L << 11;
    public static final long REMOTE_READ = 1L << 12;
    public static final long REMOTE_WRITE = 1L << 13;
    public static final long MULTI_RECV = 1L << 16;
    public static final long TRIGGER = 1L << 20;
    public static final long FENCE = 1L << 21;
    public static final long AV_USER_ID = 1L << 41;
    public static final long PEER = 1L << 43;
    public static final long TAGGED_DIRECTED_RECV = 1L << 45;
    public static final long TAGGED_MULTI_RECV = 1L << 46;
    public static final long HMEM = 1L << 47;
    public static final long VARIABLE_MSG = 1L << 48;
    public static final long RMA_PMEM = 1L << 49;
    public static final long SOURCE_ERR = 1L << 50;
    public static final long LOCAL_COMM = 1L << 51;
    public static final long REMOTE_COMM = 1L << 52;
    public static final long SHARED_AV = 1L << 53;
    public static final long RMA_EVENT = 1L << 56;
    public static final long SOURCE = 1L << 57;
    public static final long NAMED_RX_CTX = 1L << 58;
    public static final long DIRECTED_RECV = 1L << 59;

    // Flags of the call, with SOURCE.
    public static final long PROV_ATTR_ONLY = 1L << 54;
    public static final long NUMERICHOST = 1L << 55;

    // Operation flags, with MULTI_RECV.
    public static final long COMPLETION = 1L << 24;
    public static final long INJECT = 1L << 25;
    public static final long INJECT_COMPLETE = 1L << 26;
    public static final long TRANSMIT_COMPLETE = 1L << 27;
    public static final long DELIVERY_COMPLETE = 1L << 28;
    public static final long COMMIT_COMPLETE = 1L << 30;

    // Modes.
    public static final long BUFFERED_RECV = 1L << 51;
    public static final long CONTEXT2 = 1L << 52;
    public static final long RESTRICTED_COMP = 1L << 53;
    public static final long NOTIFY_FLAGS_ONLY = 1L << 54;
    public static final long LOCAL_MR = 1L << 55;
    public static final long RX_CQ_DATA = 1L << 56;
    public static final long ASYNC_IOV = 1L << 57;
    public static final long MSG_PREFIX = 1L << 58;
    public static final long CONTEXT = 1L << 59;

    public static final long MR_BASIC = 1L << 0;
    public static final long MR_SCALABLE = 1L << 1;
    public static final long MR_LOCAL = 1L << 2;
    public static final long MR_RAW = 1L << 3;
    public static final long MR_VIRT_ADDR = 1L << 4;
    public static final long MR_ALLOCATED = 1L << 5;
    public static final long MR_PROV_KEY = 1L << 6;
    public static final long MR_MMU_NOTIFY = 1L << 7;
    public static final long MR_RMA_EVENT = 1L << 8;
    public static final long MR_ENDPOINT = 1L << 9;
    public static final long MR_HMEM = 1L << 10;
    public static final long MR_COLLECTIVE = 1L << 11;

    public static final long ORDER_RAR = 1L << 0;
    public static final long ORDER_RAW = 1L << 1;
    public static final long ORDER_RAS = 1L << 2;
    public static final long ORDER_WAR = 1L << 3;
    public static final long ORDER_WAW = 1L << 4;
    public static final long ORDER_WAS = 1L << 5;
    public static final long ORDER_SAR = 1L << 6;
    public static final long ORDER_SAW = 1L << 7;
    public static final long ORDER_SAS = 1L << 8;
    public static final long ORDER_STRICT = 0x1ff;
    public static final long ORDER_DATA = 1L << 16;
    public static final long ORDER_RMA_RAR = 1L << 32;
    public static final long ORDER_RMA_RAW = 1L << 33;
    public static final long ORDER_RMA_WAR = 1L << 34;
    public static final long ORDER_RMA_WAW = 1L << 35;
    public static final long ORDER_ATOMIC_RAR = 1L << 36;
    public static final long ORDER_ATOMIC_RAW = 1L << 37;
    public static final long ORDER_ATOMIC_WAR = 1L << 38;
    public static final long ORDER_ATOMIC_WAW = 1L << 39;

    public static final long SOCKADDR = 1;
    public static final long SOCKADDR_IN = 2;
    public static final long SOCKADDR_IN6 = 3;
    public static final long SOCKADDR_IB = 4;
    public static final long ADDR_PSMX = 5;
    public static final long ADDR_GNI = 6;
    public static final long ADDR_STR = 9;
    public static final long ADDR_IB_UD = 11;
    public static final long ADDR_EFA = 12;
    public static final long SOCKADDR_IP = 17;

    public static final long EP_MSG = 1;
    public static final long EP_DGRAM = 2;
    public static final long EP_RDM = 3;

    public static final long PROTO_RDMA_CM_IB_RC = 1;
    public static final long PROTO_IWARP = 2;
    public static final long PROTO_IB_UD = 3;
    public static final long PROTO_UDP = 5;
    public static final long PROTO_SOCK_TCP = 6;
    public static final long PROTO_GNI = 10;
    public static final long PROTO_RXM = 11;
    public static final long PROTO_RXD = 12;
    public static final long PROTO_SHM = 16;
    public static final long PROTO_RDMA_CM_IB_XRC = 19;

    public static final long THREAD_SAFE = 1;
    public static final long THREAD_FID = 2;
    public static final long THREAD_DOMAIN = 3;
    public static final long THREAD_COMPLETION = 4;
    public static final long THREAD_ENDPOINT = 5;

    public static final long PROGRESS_AUTO = 1;
    public static final long PROGRESS_MANUAL = 2;
    public static final long PROGRESS_CONTROL_UNIFIED = 3;

    public static final long RM_DISABLED = 1;
    public static final long RM_ENABLED = 2;

    public static final long AV_MAP = 1;
    public static final long AV_TABLE = 2;

    public static final long TC_BEST_EFFORT = 0x200;
    public static final long TC_LOW_LATENCY = 0x201;
    public static final long TC_BULK_DATA = 0x203;

    public static final long SHARED_CONTEXT = -1;

    // The call returns these negated.
    public static final int ENOMEM = 12;
    public static final int ENOSYS = 38;
    public static final int ENODATA = 61;
    public static final int EBADFLAGS = 260;

    private Fi() {}

    /** As {@code FI_VERSION}. */
    public static int version(int major, int minor) {
        return (major << 16) | minor;
    }

    public static String versionText(int version) {
        return (version >> 16) + "." + (version & 0xffff);
    }

    /** API 1.5 turned {@code mr_mode} from one of two models into a set of mode bits. */
    public static boolean hasMrModeBits(int version) {
        return version >= version(1, 5);
    }
}
