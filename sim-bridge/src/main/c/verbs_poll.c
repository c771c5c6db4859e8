/* Polls: putting in place the bytes that came with a completion, and noticing a thread that finds nothing. */
#include "idle.h"
#include "verbs_context.h"

#include <limits.h>
#include <string.h>

static struct ibv_cq_ex provider_cq;
static THREAD_LOCAL struct ibv_cq_ex *poll_ended;

/* Returns 0 to go ahead, ANSWER_EMPTY, or the errno to fail with. */
static int ask_poll(struct ibv_context *context, uint32_t cq, int capacity) {
    long answer =
        must_ask(ASK_POLLS) ? rpc(&(struct rpc){.op = OP_ASK_POLL, .args = {file_of(context), cq, capacity}}) : 0;
    return answer > 0 ? (int)answer : 0;
}

/* Returns whether the program is to see the completion. */
static bool unpack(const struct ibv_context *context, uint32_t ticket) {
    struct context_page *page = ticket ? fd_entry(context->cmd_fd).page : NULL;
    bool wanted = !(ticket & PARCEL_WITHDRAWN);
    if (page) {
        struct parcel *parcel = &page->parcels[(ticket - 1) % PARCELS];
        if (wanted)
            memcpy(parcel->address, parcel->bytes, parcel->length);
        atomic_store_explicit(&parcel->length, 0, memory_order_release);
    }
    return wanted;
}

/* A program takes a short count to mean that the queue is empty, so each dropped completion is made up for. */
static int poll_unpacking(struct ibv_cq *cq, int capacity, struct ibv_wc *completions) {
    int kept = 0, end;
    do {
        int count = provider.poll_cq(cq, capacity - kept, completions + kept);
        if (count < 0)
            return kept ? kept : count;
        end = kept + count;
        for (int i = kept; i < end; i++) {
            if (unpack(cq->context, completions[i].vendor_err)) {
                if (kept != i)
                    completions[kept] = completions[i];
                completions[kept++].vendor_err = 0;
            }
        }
    } while (kept < end);
    return kept;
}

int wrapped_poll_cq(struct ibv_cq *cq, int capacity, struct ibv_wc *completions) {
    int answer = ask_poll(cq->context, cq->handle, capacity);
    int count = answer == ANSWER_EMPTY ? 0 : answer ? -answer : poll_unpacking(cq, capacity, completions);
    return polled(count != 0) ? count : -EIO;
}

static int open_next(struct ibv_cq_ex *cq, struct ibv_poll_cq_attr *attr) {
    int result;
    while ((result = provider_cq.start_poll(cq, attr)) == 0 && !unpack(cq->context, provider_cq.read_vendor_err(cq)))
        provider_cq.end_poll(cq);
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

struct ibv_cq_ex *wrapped_create_cq_ex(struct ibv_context *context, struct ibv_cq_init_attr_ex *attr) {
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
