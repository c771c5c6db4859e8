/* An ordinary RDMA program. `writer` serves a buffer, and `writer HOST` writes to it 1,000 times. */
#include <err.h>
#include <rdma/rdma_verbs.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { WRITES = 1000, CONNECT_TRIES = 100 };

struct target {
    uint64_t address;
    uint32_t key;
};

static char buffer[4096];

static void check(int failed, const char *call) {
    if (failed)
        err(1, "%s", call);
}

static struct rdma_cm_id *endpoint(const char *host) {
    struct rdma_addrinfo hints = {.ai_flags = host ? 0 : RAI_PASSIVE, .ai_port_space = RDMA_PS_TCP}, *address;
    struct ibv_qp_init_attr queues = {.cap = {.max_send_wr = 1, .max_recv_wr = 1, .max_send_sge = 1}, .sq_sig_all = 1};
    struct rdma_cm_id *id;
    check(rdma_getaddrinfo(host, "7471", &hints, &address), "rdma_getaddrinfo");
    check(rdma_create_ep(&id, address, NULL, &queues), "rdma_create_ep");
    rdma_freeaddrinfo(address);
    return id;
}

static void serve(void) {
    struct rdma_cm_id *listener = endpoint(NULL), *id;
    check(rdma_listen(listener, 1), "rdma_listen");
    check(rdma_get_request(listener, &id), "rdma_get_request");
    struct ibv_mr *region = rdma_reg_write(id, buffer, sizeof buffer);
    check(!region, "rdma_reg_write");
    struct target target = {(uintptr_t)buffer, region->rkey};
    struct rdma_conn_param reply = {.private_data = &target, .private_data_len = sizeof target};
    check(rdma_accept(id, &reply), "rdma_accept");
    struct rdma_cm_event *disconnected;
    check(rdma_get_cm_event(id->channel, &disconnected), "rdma_get_cm_event");
    rdma_ack_cm_event(disconnected);
    rdma_dereg_mr(region);
    rdma_destroy_ep(id);
    rdma_destroy_ep(listener);
}

/* The server may still be starting. */
static struct rdma_cm_id *connect_to(const char *host) {
    for (int tries = 1;; tries++) {
        struct rdma_cm_id *id = endpoint(host);
        if (!rdma_connect(id, &(struct rdma_conn_param){.retry_count = 1}))
            return id;
        check(tries == CONNECT_TRIES, "rdma_connect");
        rdma_destroy_ep(id);
        usleep(100000);
    }
}

static void write_to(const char *host) {
    struct rdma_cm_id *id = connect_to(host);
    struct target target;
    memcpy(&target, id->event->param.conn.private_data, sizeof target);
    struct ibv_mr *region = rdma_reg_msgs(id, buffer, sizeof buffer);
    check(!region, "rdma_reg_msgs");
    for (int i = 1; i <= WRITES; i++) {
        struct ibv_wc done;
        check(rdma_post_write(id, NULL, buffer, sizeof buffer, region, 0, target.address, target.key),
              "rdma_post_write");
        check(rdma_get_send_comp(id, &done) < 0, "rdma_get_send_comp");
        if (done.status != IBV_WC_SUCCESS)
            errx(1, "write %d failed: %s", i, ibv_wc_status_str(done.status));
    }
    printf("%d writes done\n", WRITES);
    check(rdma_disconnect(id), "rdma_disconnect");
    rdma_dereg_mr(region);
    rdma_destroy_ep(id);
}

int main(int argc, char **argv) {
    if (argc > 1)
        write_to(argv[1]);
    else
        serve();
    return 0;
}
