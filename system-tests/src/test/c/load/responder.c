/* Checks that messages arrive in order, after the writes before them, and that all that was acknowledged is there. */
#include "load.h"

#include <unistd.h>

enum { SLOT_BYTES = GRH_BYTES + MAX_DATAGRAM };

struct responder {
    struct connection c;
    struct buffer arena[RC_LANES], slots;
    bool seen[MAX_ROUNDS * MAX_OPS];
    /* The rest is for the current round. */
    struct plan plan;
    struct buffer receives[RC_LANES * MAX_OPS];
    uint32_t posted, done[RC_LANES];
    bool failed;
};

static bool needs_receive(const struct op *op) {
    return op->kind == SEND || op->kind == WRITE_IMM;
}

static bool changes_arena(const struct op *op) {
    return op->kind != SEND && op->kind != READ;
}

/* Checks a range of an arena, but for the bytes that requests from `unsure` on may have changed. */
static void check_arena(const struct responder *r, int lane, uint32_t from, uint32_t to, uint32_t unsure) {
    if (from >= to)
        return;
    if (unsure == r->plan.count[lane]) {
        expect_bytes("what was written", r->arena[lane].bytes + from, r->c.expected[lane] + from, to - from);
        return;
    }
    const struct op *op = &r->plan.ops[lane][unsure];
    uint32_t start = changes_arena(op) ? op->offset : to, end = start + op->length;
    check_arena(r, lane, from, start < to ? start : to, unsure + 1);
    check_arena(r, lane, end > from ? end : from, to, unsure + 1);
}

/* The lane's first `done` requests have been carried out: checks those from `first` on. */
static void check_done(struct responder *r, int lane, uint32_t first, uint32_t done) {
    const struct op *ops = r->plan.ops[lane];
    while (r->done[lane] < done)
        apply(r->c.expected[lane], &ops[r->done[lane]++]);
    for (const struct op *op = ops + first; op < ops + done; op++)
        if (changes_arena(op))
            check_arena(r, lane, op->offset, op->offset + op->length, r->done[lane]);
}

static uint32_t next_message(const struct responder *r, int lane) {
    uint32_t i = r->done[lane];
    while (i < r->plan.count[lane] && !needs_receive(&r->plan.ops[lane][i]))
        i++;
    return i;
}

static void post_slot(struct responder *r, uint64_t slot) {
    struct ibv_sge sge = {(uintptr_t)r->slots.bytes + slot * SLOT_BYTES, SLOT_BYTES, r->slots.mr->lkey};
    struct ibv_recv_wr *refused, wr = {.wr_id = slot, .sg_list = &sge, .num_sge = 1};
    MUST((errno = ibv_post_recv(r->c.qp[UD_LANE], &wr, &refused)) == 0);
}

/* A datagram may be lost or late, but not changed or doubled. */
static void check_datagram(struct responder *r, const struct ibv_wc *wc) {
    uint32_t number = wc->imm_data, length = scramble(number) % (MAX_DATAGRAM + 1);
    if (number >= COUNT(r->seen) || r->seen[number] || wc->byte_len != GRH_BYTES + length)
        fail("datagram %u came twice, or with a wrong number or length", number);
    r->seen[number] = true;
    expect_filled("a datagram", r->slots.bytes + wc->wr_id * SLOT_BYTES + GRH_BYTES, length, number);
    board->done[DATAGRAM]++;
    post_slot(r, wc->wr_id);
}

static void check_message(struct responder *r, int lane, const struct ibv_wc *wc) {
    uint32_t i = next_message(r, lane);
    const struct op *op = &r->plan.ops[lane][i];
    if (i == r->plan.count[lane] || wc->imm_data != (uint32_t)op->key || wc->byte_len != op->length ||
        wc->wr_id >= r->posted)
        fail("a message of %u bytes came out of order, in place of request %u", wc->byte_len, i);
    if (op->kind == SEND)
        expect_filled("a send", r->receives[wc->wr_id].bytes, op->length, op->key);
    check_done(r, lane, r->done[lane], i + 1);
}

static void check(struct responder *r, const struct ibv_wc *wc) {
    int lane = lane_of(&r->c, wc);
    if (wc->status != IBV_WC_SUCCESS)
        r->failed = true;
    else if (lane == UD_LANE)
        check_datagram(r, wc);
    else
        check_message(r, lane, wc);
}

static void post_receives(struct responder *r, struct stock *stack) {
    struct stock pool = stock_of(&r->c.pool);
    for (int lane = 0; lane < RC_LANES; lane++)
        for (const struct op *op = r->plan.ops[lane]; op < r->plan.ops[lane] + r->plan.count[lane]; op++) {
            if (!needs_receive(op))
                continue;
            struct buffer *buffer = &r->receives[r->posted];
            *buffer = take_buffer(r->c.srq ? r->plan.longest : op->kind == SEND ? op->length : 0, stack, &pool);
            struct ibv_sge sges[MAX_SGES];
            struct ibv_recv_wr *refused, wr = {.wr_id = r->posted++, .sg_list = sges, .num_sge = scatter(buffer, sges)};
            errno = r->c.srq ? ibv_post_srq_recv(r->c.srq, &wr, &refused) : ibv_post_recv(r->c.qp[lane], &wr, &refused);
            MUST(errno == 0);
        }
}

static void play(struct responder *r) {
    _Alignas(8) uint8_t space[STACK_BYTES];
    MUST(hear(&r->c, &r->plan, sizeof r->plan));
    r->posted = r->done[0] = r->done[1] = 0;
    if (r->plan.late_receives) {
        tell(&r->c, &(bool){true}, sizeof(bool));
        usleep(below(1000));
    }
    post_receives(r, &(struct stock){space, space + sizeof space, NULL});
    if (!r->plan.late_receives)
        tell(&r->c, &(bool){true}, sizeof(bool));
    if (one_in(300))
        scribble_in_a_child(&ANY(r->arena));

    struct ibv_wc wc;
    while (next_completion(&r->c, &wc, true))
        check(r, &wc);
    uint32_t acknowledged[LANES];
    MUST(hear(&r->c, acknowledged, sizeof acknowledged));
    for (int lane = 0; lane < RC_LANES; lane++) {
        /* If an acknowledged message never comes, the watchdog says so. */
        while (next_message(r, lane) < acknowledged[lane] && next_completion(&r->c, &wc, false))
            check(r, &wc);
        check_done(r, lane, 0, acknowledged[lane]);
    }
    r->failed |= memcmp(acknowledged, r->plan.count, sizeof acknowledged) != 0;
    if (r->failed)
        stop_queues(&r->c);
    for (uint32_t i = 0; i < r->posted; i++)
        release_buffer(&r->receives[i]);
    tell(&r->c, &(bool){!r->failed}, sizeof(bool));
}

static void serve(struct responder *r) {
    _Alignas(8) uint8_t space[STACK_BYTES];
    struct stock stack = {space, space + sizeof space, NULL};
    struct connection *c = &r->c;
    c->own.arena_bytes = c->peer.arena_bytes;
    open_connection(c, one_in(2));
    for (int lane = 0; lane < RC_LANES; lane++) {
        r->arena[lane] = take_buffer(c->own.arena_bytes, &stack, NULL);
        memcpy(r->arena[lane].bytes, c->expected[lane], c->own.arena_bytes);
        c->own.arena[lane] = (uintptr_t)r->arena[lane].bytes;
        c->own.rkey[lane] = r->arena[lane].mr->rkey;
    }
    r->slots = take_buffer(MAX_OPS * SLOT_BYTES, &stack, NULL);
    join(c);
    for (uint64_t slot = 0; slot < MAX_OPS; slot++)
        post_slot(r, slot);
    tell(c, &c->own, sizeof c->own);

    while (!r->failed && !r->plan.last)
        play(r);

    stop_queues(c);
    for (int lane = 0; lane < RC_LANES; lane++) {
        check_arena(r, lane, 0, c->own.arena_bytes, r->done[lane]);
        release_buffer(&r->arena[lane]);
    }
    release_buffer(&r->slots);
    close_connection(c);
}

void respond(int socket) {
    for (;;) {
        struct responder r = {.c.socket = socket};
        if (!hear(&r.c, &r.c.peer, sizeof r.c.peer))
            return;
        serve(&r);
    }
}
