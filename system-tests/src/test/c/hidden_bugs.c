/*
 * hidden_bugs CASE [fixed]: each case has one bug that a quick, quiet device hides, unless it is told to be fixed. It
 * exits with 1 if it sees wrong data.
 */
#include <infiniband/verbs.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ROUNDS = 600, QKEY = 7, GRH = 40, PAGE = 4096, DEPTH = 64, MOST_QPS = 4 };

static struct ibv_context *context;
static struct ibv_pd *pd;
static struct ibv_comp_channel *channel;
static struct ibv_cq *sent, *received;
static struct ibv_qp *qps[MOST_QPS];
static struct ibv_mr *out_mr, *in_mr;
static struct ibv_ah *ah;
static volatile int *out, *in;
static uint16_t lid;
static bool fixed;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

static void bring_up(struct ibv_qp *qp, uint32_t peer) {
    bool rc = qp->qp_type == IBV_QPT_RC;
    struct ibv_qp_attr attr = {.qp_state = IBV_QPS_INIT,
                               .port_num = 1,
                               .qkey = QKEY,
                               .qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
                               .path_mtu = IBV_MTU_1024,
                               .dest_qp_num = peer,
                               .ah_attr = {.port_num = 1, .dlid = lid}};
    int failed = ibv_modify_qp(
        qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | (rc ? IBV_QP_ACCESS_FLAGS : IBV_QP_QKEY));
    int rtr = IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC |
              IBV_QP_MIN_RNR_TIMER;
    int rts = IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC;
    attr.qp_state = IBV_QPS_RTR;
    failed |= ibv_modify_qp(qp, &attr, IBV_QP_STATE | (rc ? rtr : 0));
    attr.qp_state = IBV_QPS_RTS;
    require(!(failed | ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_SQ_PSN | (rc ? rts : 0))), "modify_qp");
}

static struct ibv_mr *page(void) {
    void *memory = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return ibv_reg_mr(pd, memory, PAGE, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE);
}

/* QP 0 talks to QP 1, and QP 2 to QP 3. */
static void set_up(enum ibv_qp_type type, int send_entries) {
    struct ibv_port_attr port;
    context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    ibv_query_port(context, 1, &port);
    lid = port.lid;
    pd = ibv_alloc_pd(context);
    channel = ibv_create_comp_channel(context);
    sent = ibv_create_cq(context, send_entries, NULL, channel, 0);
    received = ibv_create_cq(context, DEPTH, NULL, NULL, 0);
    out = (out_mr = page())->addr;
    in = (in_mr = page())->addr;
    ah = ibv_create_ah(pd, &(struct ibv_ah_attr){.port_num = 1, .dlid = lid});
    for (int i = 0; i < MOST_QPS; i++)
        qps[i] = ibv_create_qp(
            pd, &(struct ibv_qp_init_attr){
                    .send_cq = sent, .recv_cq = received, .cap = {DEPTH, DEPTH, 1, 1, 0}, .qp_type = type});
    for (int i = 0; i < MOST_QPS; i++)
        bring_up(qps[i], qps[i ^ 1]->qp_num);
}

static void tear_down(void) {
    for (int i = 0; i < MOST_QPS; i++)
        ibv_destroy_qp(qps[i]);
    ibv_destroy_ah(ah);
    ibv_dereg_mr(out_mr);
    ibv_dereg_mr(in_mr);
    ibv_destroy_cq(sent);
    ibv_destroy_cq(received);
    ibv_destroy_comp_channel(channel);
    ibv_dealloc_pd(pd);
    ibv_close_device(context);
}

static void post(int qp, enum ibv_wr_opcode opcode, struct ibv_mr *from, unsigned flags) {
    struct ibv_send_wr *bad, request = {.wr_id = 42,
                                        .opcode = opcode,
                                        .send_flags = flags,
                                        .num_sge = 1,
                                        .sg_list = &(struct ibv_sge){(uintptr_t)from->addr, sizeof(int), from->lkey}};
    if (qps[qp]->qp_type == IBV_QPT_UD) {
        request.wr.ud.ah = ah;
        request.wr.ud.remote_qpn = qps[qp ^ 1]->qp_num;
        request.wr.ud.remote_qkey = QKEY;
    } else {
        request.wr.rdma.remote_addr = (uintptr_t)in;
        request.wr.rdma.rkey = in_mr->rkey;
    }
    require(!ibv_post_send(qps[qp], &request, &bad), "post_send");
}

static void write_signalled(int qp, struct ibv_mr *from) {
    post(qp, IBV_WR_RDMA_WRITE, from, IBV_SEND_SIGNALED);
}

static void expect(int qp) {
    struct ibv_recv_wr *bad,
        request = {.sg_list = &(struct ibv_sge){(uintptr_t)(in + 1), GRH + sizeof(int), in_mr->lkey}, .num_sge = 1};
    require(!ibv_post_recv(qps[qp], &request, &bad), "post_recv");
}

static bool take(struct ibv_cq *cq) {
    struct ibv_wc completion;
    int count = ibv_poll_cq(cq, 1, &completion);
    require(count == 0 || (count == 1 && completion.status == IBV_WC_SUCCESS), "a request failed");
    return count;
}

static void await(struct ibv_cq *cq) {
    while (!take(cq))
        continue;
}

static void reuse(void) {
    for (int round = 1; round <= ROUNDS; round++) {
        *out = round;
        write_signalled(0, out_mr);
        if (!fixed)
            *out = 0;
        await(sent);
        require(*in == round, "the wrong value arrived");
    }
}

/* An unsignalled send is over when a later one's completion is polled, and not before. */
static void reuse_unsignalled(void) {
    struct ibv_mr *other = page();
    post(0, IBV_WR_RDMA_WRITE, out_mr, 0);
    *out = !fixed;
    write_signalled(0, other);
    await(sent);
    *out = 2;
    ibv_dereg_mr(other);
}

/* The answer shows that the request has been read. */
static void reuse_before_answer(void) {
    expect(0);
    expect(1);
    post(0, IBV_WR_SEND, out_mr, 0);
    await(received);
    *out = !fixed;
    post(1, IBV_WR_SEND, in_mr, IBV_SEND_SIGNALED);
    await(received);
    await(sent);
    *out = 2;
    write_signalled(0, out_mr);
    await(sent);
}

static void unmap_source(void) {
    write_signalled(0, out_mr);
    if (!fixed)
        munmap(out_mr->addr, PAGE);
    await(sent);
    munmap(out_mr->addr, PAGE);
}

static void unmap_target(void) {
    if (!fixed)
        munmap(in_mr->addr, PAGE);
    write_signalled(0, out_mr);
    await(sent);
}

static void deregister(void) {
    struct ibv_mr *brief = page();
    write_signalled(0, brief);
    if (fixed)
        await(sent);
    ibv_dereg_mr(brief);
}

static void overrun(void) {
    for (int i = 0; i <= sent->cqe; i++) {
        write_signalled(0, out_mr);
        if (fixed)
            await(sent);
    }
}

static void wait_for_event(void) {
    struct ibv_cq *cq;
    void *unused;
    ibv_req_notify_cq(sent, 0);
    write_signalled(0, out_mr);
    require(!ibv_get_cq_event(channel, &cq, &unused), "get_cq_event");
    await(sent);
    if (fixed)
        ibv_ack_cq_events(cq, 1);
}

static void exit_unacknowledged(void) {
    wait_for_event();
    if (!fixed)
        exit(0);
}

static void leak(void) {
    struct ibv_mr *extra = page();
    if (fixed)
        ibv_dereg_mr(extra);
}

/* Takes the sender's completion to mean that the receiver's is there too. */
static void poll_once(void) {
    for (int round = 1; round <= ROUNDS; round++) {
        expect(1);
        post(0, IBV_WR_SEND, out_mr, IBV_SEND_SIGNALED);
        await(sent);
        if (fixed)
            await(received);
        else
            require(take(received), "the receive has not completed");
    }
}

/* Writes data on one QP, and says so on another. */
static void flag_on_other_qp(void) {
    int flag_qp = fixed ? 0 : 2;
    for (int round = 1; round <= ROUNDS; round++) {
        *out = round;
        expect(flag_qp + 1);
        write_signalled(0, out_mr);
        post(flag_qp, IBV_WR_SEND, out_mr, IBV_SEND_SIGNALED);
        await(received);
        require(*in == round, "the flag overtook the data");
        await(sent);
        await(sent);
    }
}

/* Takes each datagram that arrives to be the one after the last. */
static void trust_datagrams(void) {
    for (int i = 0; i < DEPTH; i++)
        expect(1);
    int arrivals = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        *out = round;
        post(0, IBV_WR_SEND, out_mr, IBV_SEND_SIGNALED);
        await(sent);
        for (; take(received); arrivals++)
            expect(1);
    }
    require(fixed ? arrivals > ROUNDS / 2 : arrivals == ROUNDS, "datagrams are missing");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"reuse", reuse},
                 {"reuse-unsignalled", reuse_unsignalled},
                 {"reuse-before-answer", reuse_before_answer},
                 {"unmap-source", unmap_source},
                 {"unmap-target", unmap_target},
                 {"deregister", deregister},
                 {"overrun", overrun},
                 {"exit-unacknowledged", exit_unacknowledged},
                 {"destroy-unacknowledged", wait_for_event},
                 {"leak", leak},
                 {"poll-once", poll_once},
                 {"flag-on-other-qp", flag_on_other_qp},
                 {"trust-datagrams", trust_datagrams}};
    fixed = argc > 2;
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++) {
        if (!strcmp(argv[1], cases[i].name)) {
            set_up(cases[i].run == trust_datagrams ? IBV_QPT_UD : IBV_QPT_RC, cases[i].run == overrun ? 4 : DEPTH);
            cases[i].run();
            tear_down();
            return 0;
        }
    }
    require(false, "no such case");
}
