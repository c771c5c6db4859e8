package io.fauxbric.bridge.ugni;

/** libugni's calls from op 192 on, in the order of {@code client.h}. */
enum Op {
    BOARD,
    JOB,
    DEVICE,
    DEVICE_USAGE,
    JOB_USAGE,
    PTAG,
    STATISTIC,
    CDM_CREATE,
    CDM_ATTACH,
    CDM_DESTROY,
    CQ_CREATE,
    CQ_DESTROY,
    CQ_GET_EVENT,
    CQ_TEST_EVENT,
    CQ_MONITOR,
    CQ_COMPLETED,
    CQ_ERROR,
    MEM_REGISTER,
    MEM_DEREGISTER,
    MEM_RESERVE,
    EP_CREATE,
    EP_BIND,
    EP_EVENT_DATA,
    EP_UNBIND,
    EP_DESTROY,
    DATAGRAM_POST,
    DATAGRAM_TEST,
    DATAGRAM_CANCEL,
    DATAGRAM_PROBE,
    SMSG_SIZE,
    SMSG_INIT,
    SMSG_RETRANSMITS,
    SMSG_SEND,
    SMSG_NEXT,
    SMSG_RELEASE,
    POST_FMA,
    POST_RDMA,
    POST_CQ_WRITE,
    POST_CHAIN;

    static final int FIRST = 192;

    /** Whether what is under way lands first: the program looks for it, or takes away what it may need. */
    boolean settles() {
        return switch (this) {
            case CQ_GET_EVENT,
                    CQ_TEST_EVENT,
                    CQ_MONITOR,
                    DATAGRAM_TEST,
                    DATAGRAM_PROBE,
                    SMSG_NEXT,
                    EP_UNBIND,
                    EP_DESTROY,
                    CDM_DESTROY,
                    MEM_DEREGISTER -> true;
            default -> false;
        };
    }
}
