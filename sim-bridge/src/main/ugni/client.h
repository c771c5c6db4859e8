/* The way to the server, for every part of libugni. Op.java holds the other side of these numbers. */
#pragma once

#include "../c/ugni.h"

#include <gni_pub.h>

enum {
    OP_BOARD = UGNI_FIRST_OP,
    OP_JOB,
    OP_DEVICE,
    OP_DEVICE_USAGE,
    OP_JOB_USAGE,
    OP_PTAG,
    OP_STATISTIC,
    OP_CDM_CREATE,
    OP_CDM_ATTACH,
    OP_CDM_DESTROY,
    OP_CQ_CREATE,
    OP_CQ_DESTROY,
    OP_CQ_GET_EVENT,
    OP_CQ_TEST_EVENT,
    OP_CQ_MONITOR,
    OP_CQ_COMPLETED,
    OP_CQ_ERROR,
    OP_MEM_REGISTER,
    OP_MEM_DEREGISTER,
    OP_MEM_RESERVE,
    OP_EP_CREATE,
    OP_EP_BIND,
    OP_EP_EVENT_DATA,
    OP_EP_UNBIND,
    OP_EP_DESTROY,
    OP_DATAGRAM_POST,
    OP_DATAGRAM_TEST,
    OP_DATAGRAM_CANCEL,
    OP_DATAGRAM_PROBE,
    OP_SMSG_SIZE,
    OP_SMSG_INIT,
    OP_SMSG_RETRANSMITS,
    OP_SMSG_SEND,
    OP_SMSG_NEXT,
    OP_SMSG_RELEASE,
    OP_POST_FMA,
    OP_POST_RDMA,
    OP_POST_CQ_WRITE,
    OP_POST_CHAIN,
};

#define HIDDEN __attribute__((visibility("hidden")))

/* Handles are the server's numbers, so a stale one is refused and never followed. */
#define WORD(pointer) ((uint64_t)(uintptr_t)(pointer))
#define POINTER(word) ((void *)(uintptr_t)(word))

#define REQUIRE(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            return GNI_RC_INVALID_PARAM;                                                                               \
    } while (0)

/* One call, with the result of rpc(). */
HIDDEN long forward(struct rpc *call);

/* One call. Outside a run, or on a node without a NIC, it gives GNI_RC_ERROR_RESOURCE. */
HIDDEN gni_return_t ask(struct rpc *call);

#define ASK(operation, ...) ask(&(struct rpc){.op = (operation), .args = {__VA_ARGS__}})

/* For a call with one result, which the reply's data holds. It is left as it is when there is no data. */
#define ASK_FOR(result, operation, ...)                                                                                \
    ((result) ? ask(&(struct rpc){                                                                                     \
                    .op = (operation), .args = {__VA_ARGS__}, .out = (result), .out_capacity = sizeof *(result)})      \
              : GNI_RC_INVALID_PARAM)

static inline uint64_t wide_timeout(uint32_t timeout) {
    return timeout == UINT32_MAX ? UINT64_MAX : timeout;
}
