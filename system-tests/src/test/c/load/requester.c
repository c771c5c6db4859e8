/* Plans each round, posts it, and checks the order of its completions and what reads and atomics bring back. */
#include "load.h"

#include <unistd.h>

static const enum ibv_wr_opcode OPCODES[KINDS] = {
    IBV_WR_SEND_WITH_IMM,        IBV_WR_RDMA_WRITE,         IBV_WR_RDMA_WRITE_WITH_IMM, IBV_WR_RDMA_READ,
    IBV_WR_ATOMIC_FETCH_AND_ADD, IBV_WR_ATOMIC_CMP_AND_SWP, IBV_WR_SEND_WITH_IMM};

struct lane {
    struct buffer buffers[MAX_OPS];
    bool signalled[MAX_OPS], failed;
    uint32_t ended, acknowledged;
};

static bool is_atomic(const struct op *op) {
    return op->kind == FETCH_ADD || op->kind == COMPARE_SWAP;
}

static bool fetches(const struct op *op) {
    return op->kind == READ || is_atomic(op);
}

static void draw_plan(struct plan *plan, uint32_t arena_bytes, uint32_t *datagrams) {
    uint32_t room = arena_bytes - 8, longest = one_in(10) ? room : 1u << below(18);
    *plan = (struct plan){.late_receives = one_in(8), .longest = longest < room ? longest : room};
    for (int lane = 0; lane < RC_LANES; lane++) {
        plan->count[lane] = below(plan->longest > 1 << 17 ? 4 : MAX_OPS + 1);
        for (struct op *op = plan->ops[lane]; op < plan->ops[lane] + plan->count[lane]; op++) {
            *op = (struct op){.kind = below(DATAGRAM), .length = 8, .key = draw()};
            if (!is_atomic(op)) {
                op->length = one_in(4) ? plan->longest : below(plan->longest + 1);
                /* Near one another, so that requests which change places leave other bytes. */
                uint32_t slack = room - op->length;
                op->offset = 8 + below(1 + (slack < plan->longest || one_in(4) ? slack : plan->longest));
            }
        }
    }
    plan->count[UD_LANE] = below(MAX_OPS / 4);
    for (uint32_t i = 0; i < plan->count[UD_LANE]; i++, ++*datagrams)
        plan->ops[UD_LANE][i] = (struct op){DATAGRAM, 0, scramble(*datagrams) % (MAX_DATAGRAM + 1), *datagrams};
}

static void aim(const struct connection *c, int lane, const struct op *op, uint64_t *word, struct ibv_send_wr *wr) {
    if (op->kind == DATAGRAM) {
        wr->wr.ud.ah = c->ah;
        wr->wr.ud.remote_qpn = c->peer.qpn[lane];
        wr->wr.ud.remote_qkey = c->peer.qkey;
    } else if (is_atomic(op)) {
        wr->wr.atomic.remote_addr = c->peer.arena[lane];
        wr->wr.atomic.rkey = c->peer.rkey[lane];
        wr->wr.atomic.compare_add = op->kind == FETCH_ADD ? op->key - *word : *word;
        wr->wr.atomic.swap = *word = op->key;
    } else {
        wr->wr.rdma.remote_addr = c->peer.arena[lane] + op->offset;
        wr->wr.rdma.rkey = c->peer.rkey[lane];
    }
}

static void post(struct connection *c, const struct plan *plan, int index, struct lane *lane) {
    struct ibv_send_wr wrs[MAX_OPS], *first = wrs, *refused;
    struct ibv_sge sges[MAX_OPS][MAX_SGES];
    uint64_t word = index == UD_LANE ? 0 : *(uint64_t *)c->expected[index];
    bool fetching = false;
    for (uint32_t i = 0; i < plan->count[index]; i++) {
        const struct op *op = &plan->ops[index][i];
        struct buffer *buffer = &lane->buffers[i];
        struct ibv_send_wr *wr = &wrs[i];
        bool last = i + 1 == plan->count[index];
        *wr = (struct ibv_send_wr){
            .wr_id = i, .sg_list = sges[i], .opcode = OPCODES[op->kind], .imm_data = (uint32_t)op->key};
        sges[i][0] = (struct ibv_sge){(uintptr_t)buffer->bytes, op->length, buffer->mr->lkey};
        wr->num_sge = is_atomic(op) ? 1 : scatter(buffer, sges[i]);
        aim(c, index, op, &word, wr);
        if ((lane->signalled[i] = last || one_in(2)))
            wr->send_flags |= IBV_SEND_SIGNALED;
        if (!fetches(op) && op->length <= MAX_INLINE && one_in(2))
            wr->send_flags |= IBV_SEND_INLINE;
        /* Without a fence, a read may see what a later request writes. */
        if (fetching && op->kind != READ && op->kind != SEND) {
            wr->send_flags |= IBV_SEND_FENCE;
            fetching = false;
        }
        fetching |= fetches(op);
        if (!last && one_in(2)) {
            wr->next = wr + 1;
            continue;
        }
        MUST((errno = ibv_post_send(c->qp[index], first, &refused)) == 0);
        for (; first <= wr; first++)
            if (first->send_flags & IBV_SEND_INLINE)
                memset(lane->buffers[first->wr_id].bytes, 0, lane->buffers[first->wr_id].length);
    }
}

static void acknowledge(uint8_t *expected, const struct op *op, const struct buffer *buffer) {
    if (fetches(op))
        expect_bytes(op->kind == READ ? "a read" : "an atomic's answer", buffer->bytes, expected + op->offset,
                     op->length);
    apply(expected, op);
    board->done[op->kind]++;
    board->bytes += op->length;
}

static void complete(struct connection *c, const struct plan *plan, struct lane lanes[LANES], const struct ibv_wc *wc) {
    int index = lane_of(c, wc);
    struct lane *lane = &lanes[index];
    bool good = wc->status == IBV_WC_SUCCESS;
    if (wc->wr_id < lane->ended || wc->wr_id >= plan->count[index] || (good && lane->failed))
        fail("request %lu completed out of order", wc->wr_id);
    for (; lane->ended < wc->wr_id; lane->ended++)
        if (lane->signalled[lane->ended] || lane->failed)
            fail("request %lu completed before request %u", wc->wr_id, lane->ended);
    lane->ended++;
    /* The unsignalled requests before the first error have succeeded. */
    for (; index != UD_LANE && !lane->failed && lane->acknowledged < wc->wr_id + good; lane->acknowledged++)
        acknowledge(c->expected[index], &plan->ops[index][lane->acknowledged], &lane->buffers[lane->acknowledged]);
    lane->failed |= !good;
}

/* Returns whether the connection is still good. */
static bool play(struct connection *c, struct plan *plan) {
    _Alignas(8) uint8_t space[STACK_BYTES];
    struct stock stack = {space, space + sizeof space, NULL}, pool = stock_of(&c->pool);
    struct lane lanes[LANES] = {0};
    tell(c, plan, sizeof *plan);
    for (int lane = 0; lane < LANES; lane++)
        for (uint32_t i = 0; i < plan->count[lane]; i++) {
            const struct op *op = &plan->ops[lane][i];
            lanes[lane].buffers[i] = take_buffer(op->length, &stack, &pool);
            if (!fetches(op))
                fill(lanes[lane].buffers[i].bytes, op->length, op->key);
            if (one_in(5000))
                scribble_in_a_child(&lanes[lane].buffers[i]);
        }
    bool good;
    MUST(hear(c, &good, sizeof good));
    for (int lane = 0; lane < LANES; lane++)
        post(c, plan, lane, &lanes[lane]);

    uint32_t acknowledged[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        for (struct ibv_wc wc; lanes[lane].ended < plan->count[lane] && next_completion(c, &wc, false);)
            complete(c, plan, lanes, &wc);
        acknowledged[lane] = lane == UD_LANE && !lanes[lane].failed ? plan->count[lane] : lanes[lane].acknowledged;
    }
    tell(c, acknowledged, sizeof acknowledged);
    for (int lane = 0; lane < LANES; lane++)
        for (uint32_t i = 0; i < plan->count[lane]; i++)
            release_buffer(&lanes[lane].buffers[i]);
    MUST(hear(c, &good, sizeof good));
    return good;
}

void request(int socket) {
    while (!board->over) {
        struct connection c = {.socket = socket,
                               .own.arena_bytes = 8 + (one_in(2) ? MAX_BYTES : 1u << (12 + below(9)))};
        open_connection(&c, false);
        tell(&c, &c.own, sizeof c.own);
        MUST(hear(&c, &c.peer, sizeof c.peer));
        join(&c);
        board->connections++;
        bool good = true;
        struct plan plan = {0};
        for (uint32_t left = 1 + below(MAX_ROUNDS), datagrams = 0; good && !plan.last; board->rounds[node]++) {
            while (board->held)
                usleep(5000);
            draw_plan(&plan, c.own.arena_bytes, &datagrams);
            plan.last = --left == 0 || board->over;
            good = play(&c, &plan);
        }
        board->broken += !good;
        close_connection(&c);
    }
}
