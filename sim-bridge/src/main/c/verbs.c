/*
 * Posting a receive and polling make no system call, and the provider cannot say which send a device refused. So the
 * public operations of each context are wrapped, to forward what the kernel's interface does not carry. See
 * UverbsService.java.
 */
#include "verbs.h"
#include "fds.h"
#include "files.h"
#include "idle.h"

#include <infiniband/verbs.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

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
enum { WATCH_SLOTS = 16384, POST_LOCKS = 256, MAX_INLINE_BYTES = 65536 };
enum { ASK_RECEIVES = WATCH_SLOTS, ASK_POLLS, ASK_SENDS, WATCH_WORDS, MAX_ASKED_SGES = 1024 };

/* The provider's own operations. A process has one provider, so they are the same for every context. */
static struct ibv_context_ops provider;
static struct verbs_context provider_ex;
static struct ibv_qp_ex provider_qp;
static struct ibv_cq_ex provider_cq;

static const _Atomic uint32_t *_Atomic watches;
static pthread_mutex_t post_locks[POST_LOCKS];

struct posting {
    struct ibv_qp *qp;
    bool batch, permitted;
    uint64_t refused; /* how many of the last sends in the ring the device did not take */
};

static THREAD_LOCAL struct posting *posting;
static THREAD_LOCAL struct verbs_context *opening;
static THREAD_LOCAL struct ibv_cq_ex *poll_ended;

static uint64_t file_of(const struct ibv_context *context) {
    return fd_entry(context->cmd_fd).id;
}

static bool must_ask(int flag) {
    return watches && watches[flag];
}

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

static int post_send(struct ibv_qp *qp, struct ibv_send_wr *list, struct ibv_send_wr **bad) {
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

static struct ibv_qp *create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *attr) {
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

static int post_srq_recv(struct ibv_srq *srq, struct ibv_recv_wr *list, struct ibv_recv_wr **bad) {
    return must_ask(ASK_RECEIVES) ? post_asking(NULL, srq, list, bad) : provider.post_srq_recv(srq, list, bad);
}

/* Returns 0 to go ahead, ANSWER_EMPTY, or the errno to fail with. */
static int ask_poll(struct ibv_context *context, uint32_t cq, int capacity) {
    long answer =
        must_ask(ASK_POLLS) ? rpc(&(struct rpc){.op = OP_ASK_POLL, .args = {file_of(context), cq, capacity}}) : 0;
    return answer > 0 ? (int)answer : 0;
}

static int post_recv(struct ibv_qp *qp, struct ibv_recv_wr *list, struct ibv_recv_wr **bad) {
    int result = must_ask(ASK_RECEIVES) ? post_asking(qp, NULL, list, bad) : provider.post_recv(qp, list, bad);
    /* The server sets its flag and then reads the ring; we do the reverse, so one of us sees the other. */
    atomic_thread_fence(memory_order_seq_cst);
    if (!watches || watches[qp->qp_num % WATCH_SLOTS])
        rpc(&(struct rpc){.op = OP_RECEIVES_POSTED, .args = {file_of(qp->context), qp->handle}});
    return result;
}

static void unpack(const struct ibv_context *context, uint32_t ticket) {
    struct context_page *page = ticket ? fd_entry(context->cmd_fd).page : NULL;
    if (page) {
        struct parcel *parcel = &page->parcels[(ticket - 1) % PARCELS];
        memcpy(parcel->address, parcel->bytes, parcel->length);
        atomic_store_explicit(&parcel->length, 0, memory_order_release);
    }
}

static int poll_cq(struct ibv_cq *cq, int capacity, struct ibv_wc *completions) {
    int answer = ask_poll(cq->context, cq->handle, capacity);
    int count = answer == ANSWER_EMPTY ? 0 : answer ? -answer : provider.poll_cq(cq, capacity, completions);
    for (int i = 0; i < count; i++) {
        unpack(cq->context, completions[i].vendor_err);
        completions[i].vendor_err = 0;
    }
    return polled(count != 0) ? count : -EIO;
}

static int open_next(struct ibv_cq_ex *cq, struct ibv_poll_cq_attr *attr) {
    int result = provider_cq.start_poll(cq, attr);
    if (result == 0)
        unpack(cq->context, provider_cq.read_vendor_err(cq));
    return result;
}

static uint32_t read_vendor_err(struct ibv_cq_ex *cq) {
    (void)cq;
    return 0;
}

static int start_poll(struct ibv_cq_ex *cq, struct ibv_poll_cq_attr *attr) {
    int answer = ask_poll(cq->context, cq->handle, INT_MAX);
    int result = answer == ANSWER_EMPTY ? ENOENT : answer ? answer : open_next(cq, attr);
    return polled(result != ENOENT) ? result : EIO;
}

/* In rdma-core 44, ending a poll after next_poll found nothing skips an entry. Its other two calls are right. */
static int next_poll(struct ibv_cq_ex *cq) {
    if (poll_ended != cq)
        provider_cq.end_poll(cq);
    int result = open_next(cq, &(struct ibv_poll_cq_attr){0});
    poll_ended = result ? cq : NULL;
    return result;
}

static void end_poll(struct ibv_cq_ex *cq) {
    if (poll_ended == cq)
        poll_ended = NULL;
    else
        provider_cq.end_poll(cq);
}

static struct ibv_cq_ex *create_cq_ex(struct ibv_context *context, struct ibv_cq_init_attr_ex *attr) {
    struct ibv_cq_ex *cq = provider_ex.create_cq_ex(context, attr);
    if (cq) {
        provider_cq.start_poll = cq->start_poll;
        provider_cq.end_poll = cq->end_poll;
        provider_cq.read_vendor_err = cq->read_vendor_err;
        cq->read_vendor_err = read_vendor_err;
        cq->start_poll = start_poll;
        cq->next_poll = next_poll;
        cq->end_poll = end_poll;
    }
    return cq;
}

/* Older providers do not pass prefetching on. */
static int advise_mr(struct ibv_pd *pd, enum ibv_advise_mr_advice advice, uint32_t flags, struct ibv_sge *list,
                     uint32_t count) {
    return (int)-rpc(&(struct rpc){.op = OP_ADVISE,
                                   .args = {file_of(pd->context), pd->handle, advice, flags},
                                   .in = list,
                                   .in_length = count * sizeof *list});
}

static void announce_exit(int status, void *unused) {
    (void)unused;
    rpc(&(struct rpc){.op = OP_EXITING, .args = {status}});
}

/* For Endings.java. A handler that is added this late runs after every library's destructors, which still free things.
 */
__attribute__((destructor)) static void await_exit(void) {
    if (must_ask(ASK_POLLS))
        on_exit(announce_exit, NULL);
}

static void map_watches(void) {
    long ticket = rpc(&(struct rpc){.op = OP_WATCH_TABLE});
    int fd = ticket < 0 ? -1 : rpc_collect((uint64_t)ticket);
    if (fd < 0)
        return;
    void *table = (void *)syscall(SYS_mmap, NULL, WATCH_WORDS * sizeof *watches, PROT_READ, MAP_SHARED, fd, 0);
    syscall(SYS_close, fd);
    if (table != MAP_FAILED)
        watches = table;
}

void verbs_adopt_context(void) {
    struct verbs_context *extended = opening;
    if (!extended)
        return;
    opening = NULL;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_watches);
    int mappable = file_make_mappable(extended->context.cmd_fd);
    if (mappable >= 0)
        extended->context.cmd_fd = mappable;
    if (fd_entry(mappable).page)
        rpc(&(struct rpc){.op = OP_ADOPTED, .args = {file_of(&extended->context)}});
    struct ibv_context_ops *ops = &extended->context.ops;
    provider = *ops;
    provider_ex.create_qp_ex = extended->create_qp_ex;
    provider_ex.create_cq_ex = extended->create_cq_ex;
    ops->post_send = post_send;
    ops->post_recv = post_recv;
    ops->post_srq_recv = post_srq_recv;
    ops->poll_cq = poll_cq;
    extended->create_qp_ex = create_qp_ex;
    extended->create_cq_ex = create_cq_ex;
    extended->advise_mr = advise_mr;
}

/* Each release adds operations at the front of the structure. Its last two fields stay: its size, and the context. */
static struct verbs_context *as_in_our_header(size_t *words) {
    size_t count = 1;
    while (words[count - 1] != count * sizeof *words + sizeof(struct ibv_context))
        count++;
    return (struct verbs_context *)((char *)(words + count) - offsetof(struct verbs_context, context));
}

/*
 * A provider calls this as it opens a context, so we see even those that a program opens through dlopen and dlsym.
 * libibverbs then sets some operations of its own, and asks for the event file: that is when the context is wrapped.
 */
EXPORT void verbs_set_ops(void *whole, const void *ops) {
    void *library = dlopen("libibverbs.so.1", RTLD_LAZY | RTLD_NOLOAD);
    __typeof__(&verbs_set_ops) real = library ? (__typeof__(real))dlsym(library, "verbs_set_ops") : NULL;
    if (!real)
        give_up("this program's libibverbs is not libibverbs.so.1");
    real(whole, ops);
    dlclose(library);
    struct verbs_context *extended = as_in_our_header(whole);
    /* libibverbs also calls it, with defaults, before there is a context on the device. */
    if (fd_entry(extended->context.cmd_fd).kind == FD_FILE && extended->context.num_comp_vectors > 0)
        opening = extended;
}
