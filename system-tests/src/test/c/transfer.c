/*
 * Moves data between two nodes by send, write and read over RC, and checks every byte.
 *
 * transfer poll|events          the server, which exits when the client has finished
 * transfer poll|events HOST     the client
 * transfer forever HOST         a client that writes until its connection fails, and prints the status
 * transfer overflow HOST        a client with a planted bug: its check reads past its buffer
 */
#include <infiniband/verbs.h>
#include <netdb.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s: %m\n", __LINE__, #condition), exit(1)))

enum { CAPACITY = 3 << 20, GUARD = 64, UNTOUCHED = 0xee };
static const uint32_t sizes[] = {0, 1, 7, 64, 1023, 1024, 1025, 4096, 16385, 65536, 300001, CAPACITY - GUARD};

struct endpoint {
    uint64_t address;
    uint32_t key, qp, lid;
    union ibv_gid gid;
};

static struct ibv_comp_channel *channel;
static struct ibv_cq *cq;
static struct ibv_qp *qp;
static struct ibv_mr *mr;
static unsigned char *buffer;
static struct endpoint peer;
static int control;

static unsigned char pattern(uint32_t at, uint32_t salt) {
    return (unsigned char)((at * 2654435761u + salt * 40503u) >> 13);
}

static void fill(uint32_t length, uint32_t salt) {
    for (uint32_t at = 0; at < length; at++)
        buffer[at] = pattern(at, salt);
}

static void verify(uint32_t length, uint32_t salt, uint32_t guard) {
    for (uint32_t at = 0; at < length + guard; at++)
        CHECK(buffer[at] == (at < length ? pattern(at, salt) : UNTOUCHED));
}

static void swap(const void *ours, void *theirs, size_t size) {
    CHECK(write(control, ours, size) == (ssize_t)size);
    CHECK(recv(control, theirs, size, MSG_WAITALL) == (ssize_t)size);
}

static void meet(void) {
    swap("!", &(char){0}, 1);
}

static void open_control(const char *host) {
    struct addrinfo *found,
        hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM, .ai_flags = host ? 0 : AI_PASSIVE};
    CHECK(getaddrinfo(host, "18600", &hints, &found) == 0);
    control = socket(AF_INET, SOCK_STREAM, 0);
    if (host) {
        for (int tries = 0; connect(control, found->ai_addr, found->ai_addrlen); tries++) {
            CHECK(tries < 6000);
            close(control);
            usleep(10000);
            control = socket(AF_INET, SOCK_STREAM, 0);
        }
    } else {
        int listener = control;
        CHECK(!setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)));
        CHECK(!bind(listener, found->ai_addr, found->ai_addrlen) && !listen(listener, 1));
        control = accept(listener, NULL, NULL);
        close(listener);
    }
    freeaddrinfo(found);
}

static void connect_qp(struct ibv_context *context) {
    struct ibv_port_attr port;
    struct endpoint self = {.address = (uintptr_t)buffer, .key = mr->rkey, .qp = qp->qp_num};
    CHECK(!ibv_query_port(context, 1, &port) && !ibv_query_gid(context, 1, 0, &self.gid));
    self.lid = port.lid;
    swap(&self, &peer, sizeof self);
    struct ibv_qp_attr attr = {
        .qp_state = IBV_QPS_INIT,
        .port_num = 1,
        .qp_access_flags = IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE,
        .path_mtu = IBV_MTU_1024,
        .dest_qp_num = peer.qp,
        .max_dest_rd_atomic = 1,
        .min_rnr_timer = 12,
        .timeout = 10,
        .retry_cnt = 3,
        .rnr_retry = 0,
        .max_rd_atomic = 1,
        .ah_attr = {.port_num = 1,
                    .dlid = (uint16_t)peer.lid,
                    .is_global = port.link_layer == IBV_LINK_LAYER_ETHERNET,
                    .grh = {.dgid = peer.gid, .hop_limit = 1}},
    };
    CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
    attr.qp_state = IBV_QPS_RTR;
    CHECK(!ibv_modify_qp(qp, &attr,
                         IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                             IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
    attr.qp_state = IBV_QPS_RTS;
    CHECK(!ibv_modify_qp(qp, &attr,
                         IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                             IBV_QP_MAX_QP_RD_ATOMIC));
    meet();
}

/* As ibv_get_cq_event(3) warns, an event may come with no completion left for it. */
static struct ibv_wc completion(void) {
    struct ibv_wc wc;
    do {
        if (channel) {
            struct ibv_cq *notified;
            CHECK(!ibv_get_cq_event(channel, &notified, &(void *){NULL}) && notified == cq);
            ibv_ack_cq_events(cq, 1);
            CHECK(!ibv_req_notify_cq(cq, 0));
        }
    } while (ibv_poll_cq(cq, 1, &wc) == 0);
    return wc;
}

/* Two pieces, cut where the other side does not cut. */
static void split(struct ibv_sge list[2], uint32_t length, uint32_t first) {
    list[0] = (struct ibv_sge){(uintptr_t)buffer, first, mr->lkey};
    list[1] = (struct ibv_sge){(uintptr_t)buffer + first, length - first, mr->lkey};
}

static enum ibv_wc_status perform(enum ibv_wr_opcode opcode, uint32_t length) {
    struct ibv_sge list[2];
    split(list, length, (length + 2) / 3);
    struct ibv_send_wr *bad, request = {.wr_id = length,
                                        .sg_list = list,
                                        .num_sge = length < 2 ? (int)length : 2,
                                        .opcode = opcode,
                                        .send_flags = IBV_SEND_SIGNALED,
                                        .wr.rdma = {peer.address, peer.key}};
    CHECK(!ibv_post_send(qp, &request, &bad));
    struct ibv_wc wc = completion();
    CHECK(wc.wr_id == length);
    return wc.status;
}

static void serve(uint32_t length) {
    struct ibv_sge list[2];
    split(list, CAPACITY, length / 2 + 1);
    memset(buffer, UNTOUCHED, CAPACITY);
    struct ibv_recv_wr *bad, request = {.sg_list = list, .num_sge = 2};
    CHECK(!ibv_post_recv(qp, &request, &bad));
    meet();
    struct ibv_wc wc = completion();
    CHECK(wc.status == IBV_WC_SUCCESS && wc.opcode == IBV_WC_RECV && wc.byte_len == length);
    verify(length, 1, GUARD);
    meet();
    meet();
    verify(length, 2, GUARD);
    fill(length, 3);
    meet();
    meet();
}

static void drive(uint32_t length, uint32_t guard) {
    fill(length, 1);
    meet();
    CHECK(perform(IBV_WR_SEND, length) == IBV_WC_SUCCESS);
    fill(length, 2);
    meet();
    CHECK(perform(IBV_WR_RDMA_WRITE, length) == IBV_WC_SUCCESS);
    meet();
    memset(buffer, UNTOUCHED, CAPACITY);
    meet();
    CHECK(perform(IBV_WR_RDMA_READ, length) == IBV_WC_SUCCESS);
    verify(length, 3, guard);
    meet();
}

int main(int argc, char **argv) {
    const char *mode = argv[1], *host = argc > 2 ? argv[2] : NULL;
    struct ibv_device **devices = ibv_get_device_list(NULL);
    CHECK(devices && devices[0]);
    struct ibv_context *context = ibv_open_device(devices[0]);
    CHECK(context);
    struct ibv_pd *pd = ibv_alloc_pd(context);
    buffer = malloc(CAPACITY);
    mr = ibv_reg_mr(pd, buffer, CAPACITY, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE);
    channel = strcmp(mode, "events") ? NULL : ibv_create_comp_channel(context);
    cq = ibv_create_cq(context, 4, NULL, channel, 0);
    CHECK(mr && cq && !ibv_req_notify_cq(cq, 0));
    qp = ibv_create_qp(
        pd, &(struct ibv_qp_init_attr){.send_cq = cq, .recv_cq = cq, .cap = {2, 2, 2, 2, 0}, .qp_type = IBV_QPT_RC});
    CHECK(qp);
    open_control(host);
    connect_qp(context);

    if (!strcmp(mode, "forever")) {
        enum ibv_wc_status status = perform(IBV_WR_RDMA_WRITE, CAPACITY);
        puts("moving");
        fflush(stdout);
        while (status == IBV_WC_SUCCESS)
            status = perform(IBV_WR_RDMA_WRITE, CAPACITY);
        puts(ibv_wc_status_str(status));
        return 0;
    }
    unsigned long total = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; total += sizes[i++])
        host ? drive(sizes[i], GUARD + !strcmp(mode, "overflow")) : serve(sizes[i]);
    if (host)
        printf("verified %lu bytes by each of send, write and read\n", total);

    CHECK(!ibv_destroy_qp(qp) && !ibv_destroy_cq(cq) && !ibv_dereg_mr(mr) && !ibv_dealloc_pd(pd));
    CHECK(!(channel && ibv_destroy_comp_channel(channel)) && !ibv_close_device(context));
    ibv_free_device_list(devices);
    free(buffer);
    return 0;
}
