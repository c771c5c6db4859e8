/* Sends: ringing the doorbell, and telling the program which of them the device refused. */
#include "idle.h"
#include "verbs.h"
#include "verbs_context.h"

#include <string.h>

enum { POST_LOCKS = 256, MAX_INLINE_BYTES = 65536 };

static struct ibv_qp_ex provider_qp;
static pthread_mutex_t post_locks[POST_LOCKS];

/* Queue pairs share locks, so one that another thread held at a fork would stop the child's own. */
static void forget_locks(void) {
    memset(post_locks, 0, sizeof post_locks);
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, forget_locks);
}

struct posting {
    struct ibv_qp *qp;
    bool batch, permitted;
    uint64_t refused; /* how many of the last sends in the ring the device did not take */
};

static THREAD_LOCAL struct posting *posting;

bool verbs_doorbell(int fd, long *result) {
    if (!posting || fd != posting->qp->context->cmd_fd)
        return false;
    *result = 0;
    if (posting->permitted)
        return true;
    struct rpc call = {.op = OP_DOORBELL, .args = {file_of(posting->qp->context), posting->qp->handle, posting->batch}};
    *result = rpc(&call);
    polled(true);
    /* A call that failed outright leaves the arguments as they were, which counts as "all". */
    posting->refused = *result < 0 ? call.args[0] : 0;
    return true;
}

/* The queue pair's permit, if it covers the whole list. Then the device cannot refuse, so nobody waits for it. */
static struct permit *permit_for(const struct ibv_qp *qp, const struct ibv_send_wr *list) {
    struct context_page *page = fd_entry(qp->context->cmd_fd).page;
    if (!page || qp->handle >= PERMITS || !watches || must_ask(ASK_SENDS))
        return NULL;
    struct permit *permit = &page->permits[qp->handle];
    int32_t left = (int32_t)(permit->limit - permit->used);
    for (; list; list = list->next) {
        uint64_t kind = 2 * (uint64_t)list->opcode + !!(list->send_flags & IBV_SEND_INLINE);
        if (left-- <= 0 || kind >= 64 || !(permit->kinds >> kind & 1))
            return NULL;
    }
    return permit;
}

static uint32_t count_before(const struct ibv_send_wr *list, const struct ibv_send_wr *end) {
    uint32_t count = 0;
    for (; list != end; list = list->next)
        count++;
    return count;
}

int wrapped_post_send(struct ibv_qp *qp, struct ibv_send_wr *list, struct ibv_send_wr **bad) {
    /* The provider rings outside its own lock, and a refusal must reach the thread whose sends it is about. */
    pthread_mutex_t *lock = &post_locks[qp->qp_num % POST_LOCKS];
    pthread_mutex_lock(lock);
    struct permit *permit = list && bad ? permit_for(qp, list) : NULL;
    struct posting call = {.qp = qp, .permitted = permit}, *outer = posting;
    posting = &call;
    int result = provider.post_send(qp, list, bad);
    posting = outer;
    if (permit) {
        uint32_t count = count_before(list, *bad);
        atomic_store_explicit(&permit->used, permit->used + count, memory_order_relaxed);
        long failure = post_soon((struct rpc_post){OP_SENDS_POSTED, {file_of(qp->context), qp->handle, count}});
        call.refused = failure ? count : 0;
        result = failure ? (int)-failure : result;
    }
    pthread_mutex_unlock(lock);
    if (call.refused) {
        uint32_t written = count_before(list, *bad);
        for (*bad = list; written > call.refused; written--)
            *bad = (*bad)->next;
    }
    return result;
}

static int wr_complete(struct ibv_qp_ex *qp) {
    struct posting call = {.qp = &qp->qp_base, .batch = true}, *outer = posting;
    posting = &call;
    int result = provider_qp.wr_complete(qp);
    posting = outer;
    return result;
}

/* The provider of rdma-core 44 stores a length of 0 for a list, so it is given one piece. */
static void wr_set_inline_data_list(struct ibv_qp_ex *qp, size_t count, const struct ibv_data_buf *list) {
    size_t length = 0;
    for (size_t i = 0; i < count && length <= MAX_INLINE_BYTES; i++)
        length += list[i].length;
    /* The provider refuses a longer one without reading it. */
    char joined[length <= MAX_INLINE_BYTES ? length + 1 : 1];
    for (size_t i = 0, at = 0; i < count && length <= MAX_INLINE_BYTES; at += list[i++].length)
        memcpy(joined + at, list[i].addr, list[i].length);
    qp->wr_set_inline_data(qp, joined, length);
}

struct ibv_qp *wrapped_create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *attr) {
    bool builders = attr->comp_mask & IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
    if (builders && libc_result(rpc(&(struct rpc){
                        .op = OP_CHECK_SEND_OPS, .args = {file_of(context), attr->qp_type, attr->send_ops_flags}})) < 0)
        return NULL;
    struct ibv_qp *qp = provider_ex.create_qp_ex(context, attr);
    if (qp && builders) {
        struct ibv_qp_ex *extended = (struct ibv_qp_ex *)qp;
        provider_qp.wr_complete = extended->wr_complete;
        extended->wr_complete = wr_complete;
        extended->wr_set_inline_data_list = wr_set_inline_data_list;
    }
    return qp;
}
