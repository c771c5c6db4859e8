/* What the wrappers of a context's operations share. */
#pragma once

#include "fds.h"

#include <infiniband/verbs.h>
#include <stdatomic.h>

enum {
    OP_DOORBELL = 160,
    OP_RECEIVES_POSTED,
    OP_WATCH_TABLE,
    OP_CHECK_SEND_OPS,
    OP_ADVISE,
    OP_ADOPTED,
    OP_SENDS_POSTED
};
enum { OP_ASK_RECEIVE = 176, OP_ASK_SHARED_RECEIVE, OP_ASK_POLL, OP_EXITING, ANSWER_EMPTY = 0x10000 };
enum { WATCH_SLOTS = 16384, ASK_RECEIVES = WATCH_SLOTS, ASK_POLLS, ASK_SENDS, WATCH_WORDS };

/* The provider's own operations. A process has one provider, so they are the same for every context. */
extern struct ibv_context_ops provider;
extern struct verbs_context provider_ex;

/* WatchTable.java; NULL if it could not be mapped. */
extern const _Atomic uint32_t *_Atomic watches;

static inline bool must_ask(int flag) {
    return watches && watches[flag];
}

static inline uint64_t file_of(const struct ibv_context *context) {
    return fd_entry(context->cmd_fd).id;
}

int wrapped_post_send(struct ibv_qp *qp, struct ibv_send_wr *list, struct ibv_send_wr **bad);
int wrapped_post_recv(struct ibv_qp *qp, struct ibv_recv_wr *list, struct ibv_recv_wr **bad);
int wrapped_post_srq_recv(struct ibv_srq *srq, struct ibv_recv_wr *list, struct ibv_recv_wr **bad);
int wrapped_poll_cq(struct ibv_cq *cq, int capacity, struct ibv_wc *completions);
struct ibv_qp *wrapped_create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *attr);
struct ibv_cq_ex *wrapped_create_cq_ex(struct ibv_context *context, struct ibv_cq_init_attr_ex *attr);
