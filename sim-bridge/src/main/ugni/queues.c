/* Completion queues. CqEntry.java holds the other side of an entry's layout. */
#include "board.h"

#include <string.h>

uint64_t gni_cq_get_data(gni_cq_entry_t entry) {
    return entry & 0xffffffffffffff;
}
uint64_t gni_cq_get_inst_id(gni_cq_entry_t entry) {
    return entry & 0xffffffff;
}
uint64_t gni_cq_get_rem_inst_id(gni_cq_entry_t entry) {
    return entry & 0xffffffff;
}
uint64_t gni_cq_get_msg_id(gni_cq_entry_t entry) {
    return entry & 0xffffffff;
}
uint64_t gni_cq_get_tid(gni_cq_entry_t entry) {
    return entry >> 32 & 0xffffff;
}
uint64_t gni_cq_get_type(gni_cq_entry_t entry) {
    return entry >> 56 & 0x3;
}
uint64_t gni_cq_get_status(gni_cq_entry_t entry) {
    return entry >> 58 & 0x1f;
}
uint64_t gni_cq_overrun(gni_cq_entry_t entry) {
    return entry >> 63;
}

gni_return_t GNI_CqCreate(gni_nic_handle_t nic, uint32_t entries, uint32_t delay, gni_cq_mode_t mode,
                          void (*handler)(gni_cq_entry_t *, void *), void *context, gni_cq_handle_t *cq) {
    (void)delay;
    (void)context;
    return handler ? GNI_RC_ILLEGAL_OP : ASK_FOR(cq, OP_CQ_CREATE, WORD(nic), entries, mode);
}

gni_return_t GNI_CqDestroy(gni_cq_handle_t cq) {
    return ASK(OP_CQ_DESTROY, WORD(cq));
}

gni_return_t GNI_CqGetEvent(gni_cq_handle_t cq, gni_cq_entry_t *entry) {
    REQUIRE(entry);
    struct notice notice = board_poll(cq, POLLED_CQ);
    if (notice.stage == STAGE_EMPTY)
        return GNI_RC_NOT_DONE;
    if (notice.stage == STAGE_READY && board_advance(&notice, STAGE_TAKEN)) {
        *entry = notice.value;
        return GNI_RC_SUCCESS;
    }
    return ASK_FOR(entry, OP_CQ_GET_EVENT, WORD(cq));
}

gni_return_t GNI_CqTestEvent(gni_cq_handle_t cq) {
    enum stage stage = board_poll(cq, POLLED_CQ).stage;
    return stage == STAGE_EMPTY   ? GNI_RC_NOT_DONE
           : stage == STAGE_READY ? GNI_RC_SUCCESS
                                  : ASK(OP_CQ_TEST_EVENT, WORD(cq));
}

gni_return_t GNI_CqVectorMonitor(gni_cq_handle_t *cqs, uint32_t count, uint64_t timeout, uint32_t *which) {
    REQUIRE(cqs && which);
    struct rpc call = {
        .op = OP_CQ_MONITOR, .in = cqs, .in_length = count * sizeof *cqs, .out = which, .out_capacity = sizeof *which};
    return ask_until(&call, GNI_RC_TIMEOUT, timeout);
}

gni_return_t GNI_CqWaitEvent(gni_cq_handle_t cq, uint64_t timeout, gni_cq_entry_t *entry) {
    gni_return_t result = GNI_RC_NOT_DONE;
    /* Another thread may take the event first. */
    for (uint32_t which; result == GNI_RC_NOT_DONE;) {
        result = GNI_CqVectorMonitor(&cq, 1, timeout, &which);
        if (!result)
            result = GNI_CqGetEvent(cq, entry);
    }
    return result;
}

gni_return_t GNI_GetCompleted(gni_cq_handle_t cq, gni_cq_entry_t entry, gni_post_descriptor_t **post) {
    REQUIRE(post);
    *post = NULL;
    gni_return_t result = ASK_FOR(post, OP_CQ_COMPLETED, WORD(cq), entry);
    if (*post)
        (*post)->status = result;
    return result;
}

gni_return_t GNI_CqErrorStr(gni_cq_entry_t entry, void *text, uint32_t capacity) {
    REQUIRE(text);
    struct rpc call = {.op = OP_CQ_ERROR,
                       .args = {entry},
                       .out = memset(text, 0, capacity),
                       .out_capacity = capacity ? capacity - 1 : 0};
    gni_return_t result = ask(&call);
    return !result && call.out_length > call.out_capacity ? GNI_RC_SIZE_ERROR : result;
}

gni_return_t GNI_CqErrorRecoverable(gni_cq_entry_t entry, uint32_t *recoverable) {
    REQUIRE(recoverable);
    struct rpc call = {.op = OP_CQ_ERROR, .args = {entry}};
    gni_return_t result = ask(&call);
    if (!result)
        *recoverable = (uint32_t)call.args[0];
    return result;
}
