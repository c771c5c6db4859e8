/* Prints what rdma_cm answers in many small cases, all within one node. Usage: cm_cases OWN_ADDRESS SILENT_ADDRESS */
#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <rdma/rdma_cma.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct rdma_event_channel *channel;
static const char *own;
static struct rdma_cm_event last;
static char data[256];

static void show(const char *what, int result) {
    printf("%s: %s\n", what, result ? strerrorname_np(errno) : "ok");
}

static void must(int result) {
    if (result) {
        perror("cm_cases");
        exit(1);
    }
}

static struct sockaddr *address(const char *host, const char *port) {
    struct addrinfo *found;
    must(getaddrinfo(host, port, &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &found));
    return found->ai_addr;
}

static struct rdma_cm_id *create(enum rdma_port_space space) {
    struct rdma_cm_id *id;
    must(rdma_create_id(channel, &id, NULL, space));
    return id;
}

static struct rdma_cm_id *with_option(int option) {
    struct rdma_cm_id *id = create(RDMA_PS_TCP);
    must(rdma_set_option(id, RDMA_OPTION_ID, option, &(int){1}, sizeof(int)));
    return id;
}

/* Takes the next event, and prints it under a title if there is one. */
static struct rdma_cm_id *next(const char *what) {
    struct rdma_cm_event *event;
    must(rdma_get_cm_event(channel, &event));
    last = *event;
    struct rdma_conn_param *param = &last.param.conn;
    memset(data, 0, sizeof data);
    if (param->private_data_len)
        memcpy(data, param->private_data, param->private_data_len);
    if (what)
        printf("%s: %s %d, %d bytes '%s'\n", what, rdma_event_str(last.event) + strlen("RDMA_CM_EVENT_"), last.status,
               param->private_data_len, data);
    must(rdma_ack_cm_event(event));
    return last.id;
}

static struct rdma_cm_id *routed(enum rdma_port_space space, const char *port) {
    struct rdma_cm_id *id = create(space);
    must(rdma_resolve_addr(id, NULL, address(own, port), 2000));
    next(NULL);
    must(rdma_resolve_route(id, 2000));
    next(NULL);
    return id;
}

static struct rdma_cm_id *listening(enum rdma_port_space space, const char *port) {
    struct rdma_cm_id *id = create(space);
    must(rdma_bind_addr(id, address("0.0.0.0", port)) || rdma_listen(id, 0));
    return id;
}

static struct rdma_conn_param *parameters(int qp, const char *text, int length) {
    static struct rdma_conn_param param;
    static char padded[256];
    memset(padded, 0, sizeof padded);
    param = (struct rdma_conn_param){.qp_num = qp,
                                     .private_data = strcpy(padded, text),
                                     .private_data_len = length,
                                     .responder_resources = qp % 8,
                                     .initiator_depth = 2,
                                     .retry_count = 9,
                                     .rnr_retry_count = qp % 7};
    return &param;
}

static void show_parameters(void) {
    struct rdma_conn_param *p = &last.param.conn;
    printf("  qp %d resources %d depth %d retry %d rnr %d\n", p->qp_num, p->responder_resources, p->initiator_depth,
           p->retry_count, p->rnr_retry_count);
}

static void show_attributes(struct rdma_cm_id *id) {
    for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS; state++) {
        struct ibv_qp_attr a = {.qp_state = state};
        int mask;
        must(rdma_init_qp_attr(id, &a, &mask));
        printf("  mask %#x access %d qp %d reads %d/%d timeout %d retry %d rnr %d/%d hops %d\n", mask,
               a.qp_access_flags, a.dest_qp_num, a.max_rd_atomic, a.max_dest_rd_atomic, a.timeout, a.retry_cnt,
               a.rnr_retry, a.min_rnr_timer, a.ah_attr.grh.hop_limit);
    }
}

static void binding(void) {
    show("bind a foreign address", rdma_bind_addr(create(RDMA_PS_TCP), address("203.0.113.9", "7000")));
    struct rdma_cm_id *first = create(RDMA_PS_TCP);
    show("bind", rdma_bind_addr(first, address(own, "7000")));
    show("bind twice", rdma_bind_addr(first, address(own, "7001")));
    show("same port", rdma_bind_addr(create(RDMA_PS_TCP), address(own, "7000")));
    show("same port, wildcard", rdma_bind_addr(create(RDMA_PS_TCP), address("0.0.0.0", "7000")));
    show("same port, IPv6 wildcard", rdma_bind_addr(create(RDMA_PS_TCP), address("::", "7000")));
    show("same port, IPv6 only", rdma_bind_addr(with_option(RDMA_OPTION_ID_AFONLY), address("::", "7000")));
    show("same port, UDP", rdma_bind_addr(create(RDMA_PS_UDP), address(own, "7000")));
    struct rdma_cm_id *shared = with_option(RDMA_OPTION_ID_REUSEADDR);
    must(rdma_bind_addr(shared, address(own, "7002")));
    show("reuse", rdma_bind_addr(with_option(RDMA_OPTION_ID_REUSEADDR), address(own, "7002")));
    show("listen on a shared port", rdma_listen(shared, 1));
    show("link-local with no interface", rdma_bind_addr(create(RDMA_PS_TCP), address("fe80::1", "7003")));
    show("route before address", rdma_resolve_route(first, 100));
    show("disconnect with no connection", rdma_disconnect(first));
    show("unknown option", rdma_set_option(first, RDMA_OPTION_ID, 99, &(int){1}, sizeof(int)));
    show("wide TOS", rdma_set_option(first, RDMA_OPTION_ID, RDMA_OPTION_ID_TOS, &(int){1}, sizeof(int)));
}

static void resolving(const char *silent) {
    struct rdma_cm_id *id = create(RDMA_PS_TCP);
    must(rdma_resolve_addr(id, NULL, address(silent, "1"), 50));
    next("silent neighbour");
    must(rdma_resolve_addr(id = create(RDMA_PS_TCP), NULL, address("127.0.0.1", "1"), 50));
    next("loopback");
    int result = rdma_resolve_route(id, 2000);
    show("loopback route", result);
    if (!result)
        next(NULL);
    struct ibv_sa_path_rec *path = routed(RDMA_PS_TCP, "1")->route.path_rec;
    printf("path: pkey %#x hops %d lifetime %d reversible %d\n", path->pkey, path->hop_limit, path->packet_life_time,
           path->reversible);
}

static void connecting(void) {
    must(rdma_connect(routed(RDMA_PS_TCP, "7010"), parameters(100, "", 0)));
    next("no listener");
    struct rdma_cm_id *listener = listening(RDMA_PS_TCP, "7010"), *client = routed(RDMA_PS_TCP, "7010");
    show("57 bytes", rdma_connect(client, parameters(101, "", 57)));
    must(rdma_connect(client, parameters(101, "hello", 56)));
    struct rdma_cm_id *server = next("request");
    show("reject with 149 bytes", rdma_reject(server, data, 149));
    must(rdma_reject(server, "no", 2));
    next("rejected");

    must(rdma_connect(client = routed(RDMA_PS_TCP, "7010"), parameters(102, "", 0)));
    must(rdma_destroy_id(next(NULL)));
    next("request destroyed");

    must(rdma_connect(client = routed(RDMA_PS_TCP, "7010"), parameters(102, "again", 5)));
    server = next("request");
    show_parameters();
    show_attributes(server);
    must(rdma_accept(server, parameters(203, "welcome", 7)));
    next("response");
    show_parameters();
    show_attributes(client);
    must(rdma_establish(client));
    next("established");
    show("notify", rdma_notify(server, IBV_EVENT_COMM_EST));
    must(rdma_connect(routed(RDMA_PS_TCP, "7010"), parameters(102, "", 0)));
    int stale = 0, disconnected = 0;
    for (int i = 0; i < 2; i++) {
        next(NULL);
        stale += last.event == RDMA_CM_EVENT_REJECTED ? last.status : 0;
        disconnected += last.event == RDMA_CM_EVENT_DISCONNECTED && last.id == client;
    }
    printf("same QP again: reason %d, old client disconnected %d\n", stale, disconnected);
    must(rdma_destroy_id(client));
    next("peer destroyed");
    must(rdma_destroy_id(server));

    must(rdma_connect(routed(RDMA_PS_TCP, "7010"), parameters(104, "", 0)));
    must(poll(&(struct pollfd){.fd = channel->fd, .events = POLLIN}, 1, -1) != 1);
    must(rdma_destroy_id(listener));
    next("listener destroyed");
}

static void datagrams(void) {
    must(rdma_connect(routed(RDMA_PS_UDP, "7020"), parameters(0, "", 0)));
    next("no UDP listener");
    listening(RDMA_PS_UDP, "7020");
    must(rdma_connect(routed(RDMA_PS_UDP, "7020"), parameters(0, "who", 3)));
    must(rdma_accept(next("UDP request"), parameters(300, "me", 2)));
    next("UDP reply");
    printf("  qp %d qkey %#x\n", last.param.ud.qp_num, last.param.ud.qkey);
    must(rdma_connect(routed(RDMA_PS_UDP, "7020"), parameters(0, "", 0)));
    must(rdma_reject(next(NULL), "no", 2));
    next("UDP rejected");

    struct rdma_cm_id *member = create(RDMA_PS_UDP);
    must(rdma_bind_addr(member, address(own, "0")) || rdma_join_multicast(member, address("239.1.2.3", "0"), NULL));
    next("join");
    printf("  qp %#x qkey %#x hops %d group ", last.param.ud.qp_num, last.param.ud.qkey,
           last.param.ud.ah_attr.grh.hop_limit);
    for (int i = 0; i < 16; i++)
        printf("%02x", last.param.ud.ah_attr.grh.dgid.raw[i]);
    show("\nleave", rdma_leave_multicast(member, address("239.1.2.3", "0")));
}

static void migrating(void) {
    struct rdma_cm_id *id = create(RDMA_PS_TCP);
    struct pollfd old = {.fd = channel->fd, .events = POLLIN};
    must(rdma_resolve_addr(id, NULL, address(own, "1"), 2000) || poll(&old, 1, -1) != 1);
    must(!(channel = rdma_create_event_channel()) || rdma_migrate_id(id, channel));
    printf("left on the old channel: %d\n", poll(&old, 1, 0));
    next("migrated");
}

int main(int argc, char **argv) {
    must(argc != 3 || !(channel = rdma_create_event_channel()));
    setlinebuf(stdout);
    own = argv[1];
    binding();
    resolving(argv[2]);
    connecting();
    datagrams();
    migrating();
    return 0;
}
