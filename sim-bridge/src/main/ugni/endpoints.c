/* Endpoints: datagrams, short messages and posts. */
#include "board.h"

#include <string.h>

/* A message up to this long goes with its call, which spares the server a read of our memory. */
enum { CARRIED_BYTES = 1024 };

_Static_assert(sizeof(gni_post_descriptor_t) == 184 && sizeof(gni_smsg_attr_t) == 56, "layouts of GniPub.java");

gni_return_t GNI_EpCreate(gni_nic_handle_t nic, gni_cq_handle_t completions, gni_ep_handle_t *ep) {
    return ASK_FOR(ep, OP_EP_CREATE, WORD(nic), WORD(completions));
}

gni_return_t GNI_EpBind(gni_ep_handle_t ep, uint32_t address, uint32_t instance) {
    return ASK(OP_EP_BIND, WORD(ep), address, instance);
}

gni_return_t GNI_EpSetEventData(gni_ep_handle_t ep, uint32_t local, uint32_t remote) {
    return ASK(OP_EP_EVENT_DATA, WORD(ep), local, remote);
}

gni_return_t GNI_EpUnbind(gni_ep_handle_t ep) {
    return ASK(OP_EP_UNBIND, WORD(ep));
}

gni_return_t GNI_EpDestroy(gni_ep_handle_t ep) {
    return ASK(OP_EP_DESTROY, WORD(ep));
}

gni_return_t GNI_EpPostDataWId(gni_ep_handle_t ep, void *sent, uint16_t bytes, void *received, uint16_t capacity,
                               uint64_t id) {
    return ASK(OP_DATAGRAM_POST, WORD(ep), id, WORD(sent), bytes, WORD(received), capacity);
}

static gni_return_t report(gni_return_t result, const struct rpc *call, gni_post_state_t *state, uint32_t *address,
                           uint32_t *instance) {
    if (!result) {
        *state = (gni_post_state_t)call->args[0];
        *address = (uint32_t)call->args[1];
        *instance = (uint32_t)call->args[2];
    }
    return result;
}

gni_return_t GNI_EpPostDataTestById(gni_ep_handle_t ep, uint64_t id, gni_post_state_t *state, uint32_t *address,
                                    uint32_t *instance) {
    REQUIRE(state && address && instance);
    struct rpc call = {.op = OP_DATAGRAM_TEST, .args = {WORD(ep), id, false}};
    return report(ask(&call), &call, state, address, instance);
}

gni_return_t GNI_EpPostDataWaitById(gni_ep_handle_t ep, uint64_t id, uint32_t timeout, gni_post_state_t *state,
                                    uint32_t *address, uint32_t *instance) {
    REQUIRE(state && address && instance && timeout);
    struct rpc call = {.op = OP_DATAGRAM_TEST, .args = {WORD(ep), id, true}};
    return report(ask_until(&call, GNI_RC_TIMEOUT, wide_timeout(timeout)), &call, state, address, instance);
}

gni_return_t GNI_EpPostDataCancel(gni_ep_handle_t ep) {
    return ASK(OP_DATAGRAM_CANCEL, WORD(ep), 0, false);
}

gni_return_t GNI_EpPostDataCancelById(gni_ep_handle_t ep, uint64_t id) {
    return ASK(OP_DATAGRAM_CANCEL, WORD(ep), id, true);
}

gni_return_t GNI_PostDataProbeById(gni_nic_handle_t nic, uint64_t *id) {
    REQUIRE(id);
    return board_poll(nic, POLLED_DATAGRAMS).stage == STAGE_EMPTY ? GNI_RC_NO_MATCH
                                                                  : ASK_FOR(id, OP_DATAGRAM_PROBE, WORD(nic));
}

gni_return_t GNI_PostdataProbeWaitById(gni_nic_handle_t nic, uint32_t timeout, uint64_t *id) {
    REQUIRE(id);
    struct rpc call = {.op = OP_DATAGRAM_PROBE, .args = {WORD(nic)}, .out = id, .out_capacity = sizeof *id};
    return ask_until(&call, GNI_RC_NO_MATCH, wide_timeout(timeout));
}

gni_return_t GNI_SmsgBufferSizeNeeded(gni_smsg_attr_t *mailbox, unsigned int *bytes) {
    return ASK_FOR(bytes, OP_SMSG_SIZE, WORD(mailbox));
}

gni_return_t GNI_SmsgInit(gni_ep_handle_t ep, gni_smsg_attr_t *local, gni_smsg_attr_t *remote) {
    return ASK(OP_SMSG_INIT, WORD(ep), WORD(local), WORD(remote));
}

gni_return_t GNI_SmsgSetMaxRetrans(gni_nic_handle_t nic, uint16_t limit) {
    return ASK(OP_SMSG_RETRANSMITS, WORD(nic), limit);
}

gni_return_t GNI_SmsgSendWTag(gni_ep_handle_t ep, void *header, uint32_t header_bytes, void *data, uint32_t data_bytes,
                              uint32_t id, uint8_t tag) {
    REQUIRE((header || !header_bytes) && (data || !data_bytes));
    char whole[CARRIED_BYTES];
    struct rpc call = {
        .op = OP_SMSG_SEND,
        .args = {WORD(ep), WORD(header), header_bytes, WORD(data), data_bytes, (uint64_t)tag << 32 | id}};
    if ((uint64_t)header_bytes + data_bytes <= sizeof whole) {
        if (header_bytes)
            memcpy(whole, header, header_bytes);
        if (data_bytes)
            memcpy(whole + header_bytes, data, data_bytes);
        call.in = whole;
        call.in_length = header_bytes + data_bytes;
    }
    return ask(&call);
}

gni_return_t GNI_SmsgGetNextWTag(gni_ep_handle_t ep, void **message, uint8_t *tag) {
    REQUIRE(message && tag);
    struct notice notice = board_poll(ep, POLLED_MAILBOX);
    if (notice.stage == STAGE_EMPTY)
        return GNI_RC_NOT_DONE;
    if (notice.stage != STAGE_ASK && *tag == GNI_SMSG_ANY_TAG && board_advance(&notice, STAGE_SEEN)) {
        *message = POINTER(notice.value);
        *tag = (uint8_t)notice.tag;
        return GNI_RC_SUCCESS;
    }
    struct rpc call = {.op = OP_SMSG_NEXT, .args = {WORD(ep), *tag}};
    gni_return_t result = ask(&call);
    if (!result) {
        *message = POINTER(call.args[0]);
        *tag = (uint8_t)call.args[1];
    }
    return result;
}

gni_return_t GNI_SmsgRelease(gni_ep_handle_t ep) {
    struct notice notice = board_read(ep, POLLED_MAILBOX);
    return notice.stage == STAGE_SEEN && board_advance(&notice, STAGE_TAKEN) ? GNI_RC_SUCCESS
                                                                             : ASK(OP_SMSG_RELEASE, WORD(ep));
}

static gni_return_t submit(uint32_t op, gni_ep_handle_t ep, gni_post_descriptor_t *post) {
    REQUIRE(post);
    return ask(&(struct rpc){.op = op, .args = {WORD(ep), WORD(post)}, .in = post, .in_length = sizeof *post});
}

gni_return_t GNI_PostFma(gni_ep_handle_t ep, gni_post_descriptor_t *post) {
    return submit(OP_POST_FMA, ep, post);
}
gni_return_t GNI_PostRdma(gni_ep_handle_t ep, gni_post_descriptor_t *post) {
    return submit(OP_POST_RDMA, ep, post);
}
gni_return_t GNI_PostCqWrite(gni_ep_handle_t ep, gni_post_descriptor_t *post) {
    return submit(OP_POST_CQ_WRITE, ep, post);
}
gni_return_t GNI_CtPostFma(gni_ep_handle_t ep, gni_post_descriptor_t *post) {
    return submit(OP_POST_CHAIN, ep, post);
}
