/* Prints what the real library reports where the shim stands between the provider and the device. */
#include "seeded.h"

#include <errno.h>
#include <fcntl.h>
#include <infiniband/verbs.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static struct ibv_context *context;
static struct ibv_pd *pd;
static struct ibv_mr *mr;
static _Alignas(8) char buffer[256];

/* An RC QP of that many sends and four receives, connected to itself. */
static struct ibv_qp *deep_loop(struct ibv_cq *cq, uint32_t sends) {
    struct ibv_port_attr port;
    ibv_query_port(context, 1, &port);
    struct ibv_qp *qp = ibv_create_qp_ex(
        context, &(struct ibv_qp_init_attr_ex){.send_cq = cq,
                                               .recv_cq = cq,
                                               .cap = {sends, 4, 2, 1, 64},
                                               .qp_type = IBV_QPT_RC,
                                               .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
                                               .pd = pd,
                                               .send_ops_flags = IBV_QP_EX_WITH_SEND | IBV_QP_EX_WITH_RDMA_WRITE});
    struct ibv_qp_attr attr = {.qp_state = IBV_QPS_INIT,
                               .port_num = 1,
                               .qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
                               .path_mtu = IBV_MTU_1024,
                               .dest_qp_num = qp->qp_num,
                               .ah_attr = {.port_num = 1, .dlid = port.lid}};
    ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
    attr.qp_state = IBV_QPS_RTR;
    ibv_modify_qp(qp, &attr,
                  IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                      IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
    attr.qp_state = IBV_QPS_RTS;
    ibv_modify_qp(qp, &attr,
                  IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                      IBV_QP_MAX_QP_RD_ATOMIC);
    return qp;
}

static struct ibv_qp *loop(struct ibv_cq *cq) {
    return deep_loop(cq, 4);
}

static int receive(struct ibv_qp *qp, uint64_t id) {
    struct ibv_recv_wr *bad,
        request = {.wr_id = id, .sg_list = &(struct ibv_sge){(uintptr_t)buffer + 128, 64, mr->lkey}, .num_sge = 1};
    return ibv_post_recv(qp, &request, &bad);
}

static void full_queues(void) {
    struct ibv_cq *cq = ibv_create_cq(context, 16, NULL, NULL, 0);
    struct ibv_qp *qp = loop(cq);
    struct ibv_send_wr *bad = NULL, list[6];
    for (int i = 0; i < 6; i++)
        list[i] = (struct ibv_send_wr){.wr_id = (uint64_t)i,
                                       .next = i < 5 ? &list[i + 1] : NULL,
                                       .opcode = IBV_WR_RDMA_WRITE,
                                       .send_flags = i == 2 ? IBV_SEND_SIGNALED : 0};
    int result = ibv_post_send(qp, list, &bad);
    printf("six sends: %s at %d\n", strerror(result), (int)bad->wr_id);
    printf("before polling: %s\n", strerror(ibv_post_send(qp, &list[5], &bad)));
    struct ibv_wc wc;
    ibv_poll_cq(cq, 1, &wc);
    printf("after polling: %s\n", strerror(ibv_post_send(qp, &list[3], &bad)));
    int taken = 0;
    while (!receive(qp, 0))
        taken++;
    printf("receives taken: %d\n", taken);
}

static int post_inline(struct ibv_qp *qp, enum ibv_wr_opcode opcode, uint64_t id, bool signalled, const void *bytes,
                       uint32_t length) {
    struct ibv_send_wr *bad, request = {.wr_id = id,
                                        .opcode = opcode,
                                        .send_flags = IBV_SEND_INLINE | (signalled ? IBV_SEND_SIGNALED : 0),
                                        .sg_list = &(struct ibv_sge){(uintptr_t)bytes, length, 0},
                                        .num_sge = 1,
                                        .wr.rdma = {(uintptr_t)buffer, mr->rkey}};
    return ibv_post_send(qp, &request, &bad);
}

static uint64_t next_completion(struct ibv_cq *cq) {
    struct ibv_wc wc;
    while (!ibv_poll_cq(cq, 1, &wc)) {
    }
    return wc.status || wc.vendor_err ? UINT64_MAX : wc.wr_id;
}

/* Most posts of a burst return before the device has seen them. They must still be refused exactly when it would. */
static void bursts(void) {
    enum { DEPTH = 256, SIGNAL_EVERY = 16 };
    struct ibv_cq *cq = ibv_create_cq(context, DEPTH, NULL, NULL, 0);
    struct ibv_qp *qp = deep_loop(cq, DEPTH);
    uint64_t posted = 0, freed = 0, wrong = 0, refused = 0;
    for (int round = 0; round < 300; round++) {
        for (uint32_t left = below(DEPTH); left > 0; left--) {
            uint64_t id = posted + 1;
            int result = post_inline(qp, IBV_WR_RDMA_WRITE, id, id % SIGNAL_EVERY == 0, &id, sizeof id);
            wrong += result != (posted - freed == DEPTH ? ENOMEM : 0);
            result ? refused++ : posted++;
        }
        /* With no call at all, the last write must still land. */
        for (bool spins = one_in(8); spins && posted && *(volatile uint64_t *)buffer != posted;) {
        }
        for (uint32_t polls = below(DEPTH / SIGNAL_EVERY); polls > 0 && posted - freed >= SIGNAL_EVERY; polls--)
            wrong += next_completion(cq) != (freed += SIGNAL_EVERY);
    }
    printf("bursts: %s refused, %d wrong\n", refused ? "some" : "none", (int)wrong);
    while (posted - freed >= SIGNAL_EVERY)
        freed = next_completion(cq);
    printf("an inline read: %s\n", strerror(post_inline(qp, IBV_WR_RDMA_READ, 0, false, "", 1)));
    ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_RESET}, IBV_QP_STATE);
    printf("after a reset: %s\n", strerror(post_inline(qp, IBV_WR_RDMA_WRITE, 0, false, "", 1)));
}

/* Looks at a receive buffer once the device has dealt with the message, but before polling for it. */
static void early_look(uint32_t length) {
    struct ibv_cq *cq = ibv_create_cq(context, 16, NULL, NULL, 0);
    struct ibv_qp *qp = loop(cq);
    char message[64];
    memset(message, 'x', sizeof message);
    memset(buffer, 0, sizeof buffer);
    receive(qp, 0);
    post_inline(qp, IBV_WR_SEND, 0, false, message, length);
    ibv_query_qp(qp, &(struct ibv_qp_attr){0}, IBV_QP_STATE, &(struct ibv_qp_init_attr){0});
    size_t before = strlen(buffer + 128);
    next_completion(cq);
    printf("of %u bytes, %zu before the poll and %zu after\n", length, before, strlen(buffer + 128));
}

/* Once its queue pair is destroyed, a receive's buffer is the program's again, though the queue is still polled. */
static void outlived_receive(bool extended) {
    struct ibv_cq_ex *cq_ex = ibv_create_cq_ex(context, &(struct ibv_cq_init_attr_ex){.cqe = 16});
    struct ibv_cq *cq = ibv_cq_ex_to_cq(cq_ex);
    struct ibv_qp *gone = loop(cq), *other = loop(cq);
    memset(buffer, 0, sizeof buffer);
    receive(gone, 1);
    post_inline(gone, IBV_WR_SEND, 0, false, "too late", 8);
    receive(other, 2);
    post_inline(other, IBV_WR_SEND, 0, false, "kept", 4);
    ibv_destroy_qp(gone);
    struct ibv_wc wc = {0};
    if (!extended) {
        ibv_poll_cq(cq, 1, &wc);
    } else if (!ibv_start_poll(cq_ex, &(struct ibv_poll_cq_attr){0})) {
        wc.wr_id = cq_ex->wr_id;
        ibv_end_poll(cq_ex);
    }
    printf("after a destroy, receive %d: %s\n", (int)wc.wr_id, buffer + 128);
}

static void open_device(void) {
    context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    pd = ibv_alloc_pd(context);
    mr = ibv_reg_mr(pd, buffer, sizeof buffer, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE);
}

static char *unreadable;
static int child_status = -1;

static void fork_and_post(int number) {
    signal(number, SIG_DFL);
    if (fork() == 0) {
        alarm(60);
        open_device();
        struct ibv_cq *cq = ibv_create_cq(context, 16, NULL, NULL, 0);
        for (int i = 0; i < 256; i++) {
            struct ibv_qp *qp = loop(cq);
            if (post_inline(qp, IBV_WR_RDMA_WRITE, 0, false, "", 1) || ibv_destroy_qp(qp))
                _exit(1);
        }
        _exit(0);
    }
    wait(&child_status);
    mprotect(unreadable, 4096, PROT_READ);
}

/* The fault on the inline data is a sure way to fork while a post is under way, as another thread might. */
static void fork_during_post(void) {
    unreadable = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    signal(SIGSEGV, fork_and_post);
    post_inline(loop(ibv_create_cq(context, 16, NULL, NULL, 0)), IBV_WR_RDMA_WRITE, 0, false, unreadable, 1);
    printf("a child forked during a post: status %d\n", child_status);
}

static void no_descriptors(void) {
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    int made = 0;
    for (int i = 0; i < 1100; i++)
        made += !!ibv_create_comp_channel(context);
    setrlimit(RLIMIT_NOFILE, &usual);
    printf("channels with no descriptor free: %d, then %d\n", made, !!ibv_create_comp_channel(context));
}

static void builders(void) {
    struct ibv_cq_ex *cq =
        ibv_create_cq_ex(context, &(struct ibv_cq_init_attr_ex){.cqe = 16, .wc_flags = IBV_WC_EX_WITH_BYTE_LEN});
    struct ibv_qp_ex *qp = ibv_qp_to_qp_ex(loop(ibv_cq_ex_to_cq(cq)));
    strcpy(buffer, "scatter list");
    for (int round = 0; round < 2; round++) {
        receive(&qp->qp_base, 0);
        ibv_wr_start(qp);
        ibv_wr_send(qp);
        if (round)
            ibv_wr_set_sge_list(
                qp, 2, (struct ibv_sge[]){{(uintptr_t)buffer, 2, mr->lkey}, {(uintptr_t)buffer + 2, 11, mr->lkey}});
        else
            ibv_wr_set_inline_data_list(qp, 2, (struct ibv_data_buf[]){{"inline ", 7}, {"list", 5}});
        ibv_wr_complete(qp);
        int result = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){0});
        for (; !result; result = ibv_next_poll(cq))
            printf("%u bytes: %s\n", ibv_wc_read_byte_len(cq), buffer + 128);
        ibv_end_poll(cq);
    }
    ibv_wr_start(qp);
    qp->wr_flags = IBV_SEND_SIGNALED;
    for (int i = 0; i < 3; i++)
        ibv_wr_rdma_write(qp, 0, 0);
    int result = ibv_wr_complete(qp);
    printf("a batch too large: %s, and %s\n", strerror(result),
           ibv_start_poll(cq, &(struct ibv_poll_cq_attr){0}) ? "none ran" : "some ran");
}

static void late_receive(void) {
    struct ibv_comp_channel *channel = ibv_create_comp_channel(context);
    struct ibv_cq *cq = ibv_create_cq(context, 16, NULL, channel, 0);
    struct ibv_qp *qp = loop(cq);
    ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_ERR}, IBV_QP_STATE);
    ibv_req_notify_cq(cq, 0);
    receive(qp, 7);
    struct ibv_wc wc = {0};
    ibv_poll_cq(cq, 1, &wc);
    printf("late receive %d: %s\n", (int)wc.wr_id, ibv_wc_status_str(wc.status));
    struct pollfd ready = {.fd = channel->fd, .events = POLLIN};
    int before = poll(&ready, 1, 0);
    ibv_destroy_qp(qp);
    ibv_destroy_cq(cq);
    printf("unread events: %d, then %d\n", before, poll(&ready, 1, 0));
}

static void registration(void) {
    char *pages = mmap(NULL, 1 << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    printf("read-only, for reading: %s\n", ibv_reg_mr(pd, pages, 4096, 0) ? "registered" : strerror(errno));
    printf("read-only, for writing: %s\n",
           ibv_reg_mr(pd, pages, 4096, IBV_ACCESS_LOCAL_WRITE) ? "registered" : strerror(errno));
    munmap(pages, 4096);
    printf("unmapped: %s\n", ibv_reg_mr(pd, pages, 4096, 0) ? "registered" : strerror(errno));
    setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){1 << 18, 1 << 18});
    printf("past the limit: %s\n", ibv_reg_mr(pd, pages + 4096, 1 << 19, 0) ? "registered" : strerror(errno));
}

int main(void) {
    open_device();
    full_queues();
    bursts();
    early_look(32);
    early_look(33);
    outlived_receive(false);
    outlived_receive(true);
    fork_during_post();
    no_descriptors();
    builders();
    late_receive();
    registration();
    return 0;
}
