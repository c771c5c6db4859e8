/*
 * Sends numbered messages over a connection that may break, and starts again from the first that the server lacks.
 * Usage: cm_flap server, or cm_flap poll|epoll HOST. The client prints each thing that goes wrong or right again.
 */
#include <fcntl.h>
#include <netdb.h>
#include <rdma/rdma_cma.h>
#include <rdma/rdma_verbs.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>

#define MUST(condition)                                                                                                \
    do                                                                                                                 \
        if (!(condition)) {                                                                                            \
            perror(#condition);                                                                                        \
            exit(1);                                                                                                   \
        }                                                                                                              \
    while (0)

enum { MESSAGES = 200, WORDS = 1024, WINDOW = 8, ACK_TIMEOUT_67_MS = 14 };

static uint32_t messages[MESSAGES][WORDS];
static struct rdma_event_channel *channel;
static bool port_down;

static uint32_t word(uint32_t message, uint32_t index) {
    return (message * WORDS + index + 1) * 2654435761u;
}

static struct rdma_cm_id *expect(enum rdma_cm_event_type type, uint32_t *number) {
    struct rdma_cm_event *event;
    MUST(!rdma_get_cm_event(channel, &event));
    if (event->event != type) {
        fprintf(stderr, "%s, status %d\n", rdma_event_str(event->event), event->status);
        exit(1);
    }
    struct rdma_cm_id *id = event->id;
    if (number)
        memcpy(number, event->param.conn.private_data, sizeof *number);
    rdma_ack_cm_event(event);
    return id;
}

static struct ibv_mr *prepare(struct rdma_cm_id *id) {
    struct ibv_qp_init_attr attributes = {.qp_type = IBV_QPT_RC, .sq_sig_all = 1, .cap = {WINDOW, MESSAGES, 1, 1, 0}};
    struct ibv_mr *region;
    MUST(!rdma_create_qp(id, NULL, &attributes) && (region = rdma_reg_msgs(id, messages, sizeof messages)));
    return region;
}

static void finish(struct rdma_cm_id *id, struct ibv_mr *region) {
    rdma_destroy_qp(id);
    MUST(!rdma_dereg_mr(region) && !rdma_destroy_id(id));
}

static void serve(struct sockaddr *address) {
    struct rdma_cm_id *listener;
    MUST(!rdma_create_id(channel, &listener, NULL, RDMA_PS_TCP) && !rdma_bind_addr(listener, address) &&
         !rdma_listen(listener, 1));
    puts("listening");
    uint32_t received = 0;
    while (received < MESSAGES) {
        struct rdma_cm_id *id = expect(RDMA_CM_EVENT_CONNECT_REQUEST, NULL);
        struct ibv_mr *region = prepare(id);
        for (uint32_t i = received; i < MESSAGES; i++)
            MUST(!rdma_post_recv(id, NULL, messages[i], sizeof messages[i], region));
        MUST(!rdma_accept(id,
                          &(struct rdma_conn_param){.private_data = &received, .private_data_len = sizeof received}));
        expect(RDMA_CM_EVENT_ESTABLISHED, NULL);
        expect(RDMA_CM_EVENT_DISCONNECTED, NULL);
        struct ibv_wc done;
        while (ibv_poll_cq(id->recv_cq, 1, &done) == 1 && done.status == IBV_WC_SUCCESS)
            received++;
        finish(id, region);
    }
    for (uint32_t i = 0; i < MESSAGES * WORDS; i++)
        MUST(messages[i / WORDS][i % WORDS] == word(i / WORDS, i % WORDS));
    printf("verified %d messages\n", received);
}

static void take_port_events(struct ibv_context *device) {
    struct ibv_async_event event;
    while (!ibv_get_async_event(device, &event)) {
        if (event.event_type == IBV_EVENT_PORT_ERR || event.event_type == IBV_EVENT_PORT_ACTIVE) {
            port_down = event.event_type == IBV_EVENT_PORT_ERR;
            puts(ibv_event_type_str(event.event_type));
        }
        ibv_ack_async_event(&event);
    }
}

/* With an epoll set, sleeps until there is a completion or a port event. */
static void idle(int epoll, struct rdma_cm_id *id) {
    struct epoll_event ready;
    struct ibv_cq *queue;
    void *context;
    if (epoll < 0)
        return;
    MUST(epoll_wait(epoll, &ready, 1, -1) == 1);
    if (!ibv_get_cq_event(id->send_cq_channel, &queue, &context)) {
        ibv_ack_cq_events(queue, 1);
        MUST(!ibv_req_notify_cq(queue, 0));
    }
}

static void watch(int epoll, int fd) {
    MUST(!fcntl(fd, F_SETFL, O_NONBLOCK));
    MUST(epoll < 0 || !epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN}));
}

/* Uses one connection, and says whether every message got through. */
static bool attempt(struct sockaddr *address, bool use_epoll) {
    struct rdma_cm_id *id;
    uint32_t next, outstanding = 0;
    MUST(!rdma_create_id(channel, &id, NULL, RDMA_PS_TCP));
    MUST(!rdma_set_option(id, RDMA_OPTION_ID, RDMA_OPTION_ID_ACK_TIMEOUT, &(uint8_t){ACK_TIMEOUT_67_MS}, 1));
    MUST(!rdma_resolve_addr(id, NULL, address, 2000) && expect(RDMA_CM_EVENT_ADDR_RESOLVED, NULL));
    MUST(!rdma_resolve_route(id, 2000) && expect(RDMA_CM_EVENT_ROUTE_RESOLVED, NULL));
    struct ibv_mr *region = prepare(id);
    MUST(!rdma_connect(id, &(struct rdma_conn_param){.retry_count = 7}) && expect(RDMA_CM_EVENT_ESTABLISHED, &next));
    puts("connected");
    int epoll = use_epoll ? epoll_create1(0) : -1;
    watch(epoll, id->verbs->async_fd);
    watch(epoll, id->send_cq_channel->fd);
    MUST(!ibv_req_notify_cq(id->send_cq, 0));
    bool broken = false;
    for (;;) {
        for (; !broken && outstanding < WINDOW && next < MESSAGES; next++, outstanding++)
            MUST(!rdma_post_send(id, NULL, messages[next], sizeof messages[next], region, 0));
        struct ibv_wc done;
        int found = ibv_poll_cq(id->send_cq, 1, &done);
        take_port_events(id->verbs);
        if (found == 1) {
            outstanding--;
            broken |= done.status != IBV_WC_SUCCESS;
            if (broken)
                puts(ibv_wc_status_str(done.status));
        } else if (outstanding || port_down) {
            idle(epoll, id);
        } else {
            break;
        }
    }
    finish(id, region);
    return !broken;
}

int main(int argc, char **argv) {
    struct addrinfo *found, hints = {.ai_family = AF_INET, .ai_flags = AI_PASSIVE};
    setlinebuf(stdout);
    MUST(argc > 1 && !getaddrinfo(argv[2], "7471", &hints, &found) && (channel = rdma_create_event_channel()));
    if (argc == 2) {
        serve(found->ai_addr);
        return 0;
    }
    for (uint32_t i = 0; i < MESSAGES * WORDS; i++)
        messages[i / WORDS][i % WORDS] = word(i / WORDS, i % WORDS);
    /* While this list holds the device open, its port events wait for us between connections too. */
    MUST(rdma_get_devices(NULL));
    while (!attempt(found->ai_addr, !strcmp(argv[1], "epoll")))
        ;
    return 0;
}
