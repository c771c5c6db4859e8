/* Receives, which the provider posts without a call unless the device wants to hear of them. */
#include "rpc.h"
#include "verbs_context.h"

enum { MAX_ASKED_SGES = 1024 };

/* Posts receives one at a time, to a QP or else to an SRQ, each once the device has let it. See SilentCalls.java. */
static int post_asking(struct ibv_qp *qp, struct ibv_srq *srq, struct ibv_recv_wr *list, struct ibv_recv_wr **bad) {
    for (; list; list = list->next) {
        struct ibv_recv_wr one = *list;
        one.next = NULL;
        long answer = rpc(&(struct rpc){
            .op = qp ? OP_ASK_RECEIVE : OP_ASK_SHARED_RECEIVE,
            .args = {file_of(qp ? qp->context : srq->context), qp ? qp->handle : srq->handle, one.wr_id},
            .in = one.sg_list,
            .in_length = (unsigned)one.num_sge <= MAX_ASKED_SGES ? one.num_sge * sizeof *one.sg_list : 0});
        int result = answer > 0 ? (int)answer
                     : qp       ? provider.post_recv(qp, &one, bad)
                                : provider.post_srq_recv(srq, &one, bad);
        if (result) {
            *bad = list;
            return result;
        }
    }
    return 0;
}

int wrapped_post_srq_recv(struct ibv_srq *srq, struct ibv_recv_wr *list, struct ibv_recv_wr **bad) {
    return must_ask(ASK_RECEIVES) ? post_asking(NULL, srq, list, bad) : provider.post_srq_recv(srq, list, bad);
}

int wrapped_post_recv(struct ibv_qp *qp, struct ibv_recv_wr *list, struct ibv_recv_wr **bad) {
    int result = must_ask(ASK_RECEIVES) ? post_asking(qp, NULL, list, bad) : provider.post_recv(qp, list, bad);
    /* The server sets its flag and then reads the ring; we do the reverse, so one of us sees the other. */
    atomic_thread_fence(memory_order_seq_cst);
    if (!watches || watches[qp->qp_num % WATCH_SLOTS])
        rpc(&(struct rpc){.op = OP_RECEIVES_POSTED, .args = {file_of(qp->context), qp->handle}});
    return result;
}
