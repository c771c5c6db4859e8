/* What both ends have: queues, and the socket to the other end. */
#include "load.h"

#include <poll.h>
#include <sys/socket.h>

enum { TIMEOUT_4_MS = 10, RETRIES = 7, FOR_EVER = 7, RNR_120_US = 7, READS = 4, RECEIVES = RC_LANES * MAX_OPS };

void tell(const struct connection *c, const void *message, size_t length) {
    MUST(send(c->socket, message, length, MSG_NOSIGNAL) == (ssize_t)length);
}

bool hear(const struct connection *c, void *message, size_t length) {
    return recv(c->socket, message, length, 0) == (ssize_t)length;
}

void open_connection(struct connection *c, bool with_srq) {
    struct ibv_port_attr port;
    MUST(ibv_query_port(pd->context, 1, &port) == 0);
    c->own.lid = port.lid;
    c->own.psn = one_in(4) ? (1 << 24) - 1 - below(100) : below(1 << 24);
    c->own.qkey = below(1u << 31);
    if (one_in(2))
        MUST((c->channel = ibv_create_comp_channel(pd->context)));
    c->cq = INSIST(ibv_create_cq(pd->context, 2 * LANES * RECEIVES, NULL, c->channel, 0));
    if (with_srq)
        c->srq = INSIST(ibv_create_srq(pd, &(struct ibv_srq_init_attr){.attr = {RECEIVES, MAX_SGES, 0}}));
    for (int lane = 0; lane < LANES; lane++) {
        bool rc = lane != UD_LANE;
        struct ibv_qp_init_attr wanted = {.send_cq = c->cq,
                                          .recv_cq = c->cq,
                                          .srq = rc ? c->srq : NULL,
                                          .cap = {MAX_OPS, MAX_OPS, MAX_SGES, MAX_SGES, MAX_INLINE},
                                          .qp_type = rc ? IBV_QPT_RC : IBV_QPT_UD};
        c->qp[lane] = INSIST(ibv_create_qp(pd, &wanted));
        c->own.qpn[lane] = c->qp[lane]->qp_num;
    }
    c->pool = take_buffer(POOL_BYTES, NULL, NULL);
    for (int lane = 0; lane < RC_LANES; lane++) {
        MUST((c->expected[lane] = malloc(c->own.arena_bytes)));
        fill(c->expected[lane], c->own.arena_bytes, (uint64_t)lane << 32);
    }
}

static void move(struct ibv_qp *qp, struct ibv_qp_attr *attr, enum ibv_qp_state state, int mask) {
    attr->qp_state = state;
    MUST((errno = ibv_modify_qp(qp, attr, IBV_QP_STATE | mask)) == 0);
}

void join(struct connection *c) {
    struct ibv_qp_attr attr = {.port_num = 1,
                               .qp_access_flags =
                                   IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_ATOMIC,
                               .qkey = c->own.qkey,
                               .path_mtu = IBV_MTU_256 + (c->own.psn + c->peer.psn) % 5,
                               .rq_psn = c->peer.psn,
                               .sq_psn = c->own.psn,
                               .ah_attr = {.dlid = (uint16_t)c->peer.lid, .port_num = 1},
                               .max_rd_atomic = READS,
                               .max_dest_rd_atomic = READS,
                               .min_rnr_timer = RNR_120_US,
                               .timeout = TIMEOUT_4_MS,
                               .retry_cnt = RETRIES,
                               .rnr_retry = FOR_EVER};
    for (int lane = 0; lane < RC_LANES; lane++) {
        attr.dest_qp_num = c->peer.qpn[lane];
        move(c->qp[lane], &attr, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
        move(c->qp[lane], &attr, IBV_QPS_RTR,
             IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC |
                 IBV_QP_MIN_RNR_TIMER);
        move(c->qp[lane], &attr, IBV_QPS_RTS,
             IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC);
    }
    move(c->qp[UD_LANE], &attr, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY);
    move(c->qp[UD_LANE], &attr, IBV_QPS_RTR, 0);
    move(c->qp[UD_LANE], &attr, IBV_QPS_RTS, IBV_QP_SQ_PSN);
    c->ah = INSIST(ibv_create_ah(pd, &attr.ah_attr));
}

/* After this, the adapter touches none of the connection's buffers. */
void stop_queues(struct connection *c) {
    for (int lane = 0; lane < LANES; lane++) {
        MUST(!c->qp[lane] || ibv_destroy_qp(c->qp[lane]) == 0);
        c->qp[lane] = NULL;
    }
}

void close_connection(struct connection *c) {
    stop_queues(c);
    MUST(!c->srq || ibv_destroy_srq(c->srq) == 0);
    MUST(ibv_destroy_ah(c->ah) == 0 && ibv_destroy_cq(c->cq) == 0);
    MUST(!c->channel || ibv_destroy_comp_channel(c->channel) == 0);
    release_buffer(&c->pool);
    for (int lane = 0; lane < RC_LANES; lane++)
        free(c->expected[lane]);
}

static bool poll_one(struct connection *c, struct ibv_wc *wc) {
    int found = ibv_poll_cq(c->cq, 1, wc);
    MUST(found >= 0);
    /* The faults cause these errors and no others. */
    if (found && wc->status != IBV_WC_SUCCESS && wc->status != IBV_WC_RETRY_EXC_ERR &&
        wc->status != IBV_WC_WR_FLUSH_ERR && wc->status != IBV_WC_GENERAL_ERR && wc->status != IBV_WC_REM_OP_ERR)
        fail("a request ended with '%s'", ibv_wc_status_str(wc->status));
    return found;
}

/* Waits for a completion. With or_peer, returns false when there is none and the other end has spoken. */
bool next_completion(struct connection *c, struct ibv_wc *wc, bool or_peer) {
    struct pollfd waited[] = {{or_peer ? c->socket : -1, POLLIN, 0}, {c->channel ? c->channel->fd : -1, POLLIN, 0}};
    while (!poll_one(c, wc)) {
        if (c->channel) {
            MUST(ibv_req_notify_cq(c->cq, 0) == 0);
            if (poll_one(c, wc))
                break;
        }
        if (or_peer)
            MUST(poll(waited, COUNT(waited), c->channel ? -1 : 0) >= 0);
        if (c->channel && (!or_peer || waited[1].revents)) {
            MUST(ibv_get_cq_event(c->channel, &(struct ibv_cq *){NULL}, &(void *){NULL}) == 0);
            ibv_ack_cq_events(c->cq, 1);
        } else if (waited[0].revents) {
            return false;
        }
    }
    return true;
}

int lane_of(const struct connection *c, const struct ibv_wc *wc) {
    for (int lane = 0; lane < LANES; lane++)
        if (wc->qp_num == c->own.qpn[lane])
            return lane;
    fail("a completion is for QP %#x, which is not ours", wc->qp_num);
}

void apply(uint8_t *arena, const struct op *op) {
    if (op->kind == WRITE || op->kind == WRITE_IMM)
        fill(arena + op->offset, op->length, op->key);
    else if (op->kind == FETCH_ADD || op->kind == COMPARE_SWAP)
        memcpy(arena, &op->key, sizeof op->key);
}
