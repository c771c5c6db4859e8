/*
 * The mixed load. Each node's requester talks to the next node's responder over two RC lanes and a UD one. A Unix
 * socket between them carries each round's plan beforehand, and afterwards how much of it was acknowledged.
 */
#pragma once

#include "../seeded.h"

#include <errno.h>
#include <infiniband/verbs.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { RC_LANES = 2, UD_LANE = RC_LANES, LANES, MAX_OPS = 32, MAX_SGES = 3, MAX_INLINE = 64 };
enum { MAX_BYTES = 4 << 20, MAX_DATAGRAM = 1024, GRH_BYTES = 40, STACK_BYTES = 1 << 20, POOL_BYTES = 2 << 20 };
enum { MAX_ROUNDS = 200, MAX_NODES = 16 };

enum kind { SEND, WRITE, WRITE_IMM, READ, FETCH_ADD, COMPARE_SWAP, DATAGRAM, KINDS };

struct op {
    enum kind kind;
    uint32_t offset, length; /* in the lane's arena, whose first word is for atomics */
    uint64_t key;            /* seeds the bytes, or is what an atomic leaves in the word */
};

struct plan {
    bool last, late_receives;
    uint32_t longest, count[LANES];
    struct op ops[LANES][MAX_OPS];
};

struct buffer {
    enum { MALLOC, PRIVATE_MAP, SHARED_MAP, STACK, POOL, SOURCES } source;
    uint8_t *base, *bytes; /* guards lie before and after the bytes */
    size_t length;
    struct ibv_mr *mr;
};

/* Memory that is handed out in pieces. */
struct stock {
    uint8_t *next, *end;
    struct ibv_mr *mr;
};

/* What one end tells the other of itself. */
struct card {
    uint32_t lid, psn, qkey, arena_bytes, qpn[LANES], rkey[RC_LANES];
    uint64_t arena[RC_LANES];
};

struct connection {
    int socket;
    struct ibv_comp_channel *channel; /* NULL when polling */
    struct ibv_cq *cq;
    struct ibv_srq *srq;
    struct ibv_qp *qp[LANES];
    struct ibv_ah *ah;
    struct card own, peer;
    struct buffer pool;
    uint8_t *expected[RC_LANES]; /* what each arena holds after the requests that are known to be done */
};

/* Shared by every process. */
struct board {
    _Atomic bool held, over;
    _Atomic uint64_t rounds[MAX_NODES], done[KINDS], bytes, connections, broken;
};

extern struct board *board;
extern struct ibv_pd *pd;
extern int node;

/* main.c */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define MUST(condition) ((condition) ? (void)0 : fail("%s:%d: %s (%m)", __FILE__, __LINE__, #condition))

/* Repeats a call that a fault may refuse. */
#define INSIST(call)                                                                                                   \
    ({                                                                                                                 \
        __typeof__(call) made_;                                                                                        \
        while (!(made_ = (call)))                                                                                      \
            MUST(errno == ENOMEM);                                                                                     \
        made_;                                                                                                         \
    })

/* buffers.c */
struct buffer take_buffer(size_t length, struct stock *stack, struct stock *pool);
void release_buffer(struct buffer *buffer);
struct stock stock_of(const struct buffer *pool);
int scatter(const struct buffer *buffer, struct ibv_sge sges[MAX_SGES]);
void scribble_in_a_child(const struct buffer *buffer);
void fill(uint8_t *bytes, size_t length, uint64_t key);
void expect_bytes(const char *what, const uint8_t *bytes, const uint8_t *expected, size_t length);
void expect_filled(const char *what, const uint8_t *bytes, size_t length, uint64_t key);

/* connection.c */
void open_connection(struct connection *c, bool with_srq);
void join(struct connection *c);
void stop_queues(struct connection *c);
void close_connection(struct connection *c);
bool next_completion(struct connection *c, struct ibv_wc *wc, bool or_peer);
int lane_of(const struct connection *c, const struct ibv_wc *wc);
void apply(uint8_t *arena, const struct op *op);
void tell(const struct connection *c, const void *message, size_t length);
bool hear(const struct connection *c, void *message, size_t length);

/* requester.c and responder.c */
void request(int socket);
void respond(int socket);
