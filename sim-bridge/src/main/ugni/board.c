#include "board.h"

#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>

/* That name is the shim's own. */
#undef syscall

#pragma weak fauxbric_ugni_polled_2

enum { SLOTS = 4096, LINE_BYTES = 64, STAGE_MASK = 7, NOTHING_BEHIND = 8 };
enum { NANOS_PER_MILLI = 1000 * 1000, LONGEST_SLEEP_MILLIS = 500 };

/* The state has a version, which changes with the other fields. */
struct slot {
    _Alignas(LINE_BYTES) _Atomic uint64_t state;
    _Atomic uint64_t key, value, tag;
};

struct board {
    _Atomic uint32_t rings, has_sleepers;
    _Alignas(LINE_BYTES) _Atomic uint32_t unsettled;
    _Atomic uint32_t has_polled;
    _Alignas(LINE_BYTES) _Atomic uint32_t takings;
    struct slot slots[SLOTS];
};

_Static_assert(offsetof(struct board, has_polled) == 68 && offsetof(struct board, slots) == 192, "as in Board.java");

static _Atomic(struct board *) shared;

static void forget_parent(void) {
    shared = NULL;
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, forget_parent);
}

static struct board *find_board(void) {
    if (!shared) {
        long fd = forward(&(struct rpc){.op = OP_BOARD});
        if (fd < 0)
            return NULL;
        void *memory = mmap(NULL, sizeof(struct board), PROT_READ | PROT_WRITE, MAP_SHARED, (int)fd, 0);
        close((int)fd);
        if (memory != MAP_FAILED)
            shared = memory;
    }
    return shared;
}

struct notice board_read(const void *handle, enum polled_kind kind) {
    struct notice notice = {.stage = STAGE_ASK};
    struct board *board = find_board();
    if (!board)
        return notice;
    struct slot *slot = notice.slot = &board->slots[WORD(handle) % SLOTS];
    uint64_t key;
    do {
        notice.state = slot->state;
        key = slot->key;
        notice.value = slot->value;
        notice.tag = slot->tag;
    } while (slot->state != notice.state);
    if (key >> 2 == WORD(handle) && (key & 3) == kind)
        notice.stage = (enum stage)(notice.state & STAGE_MASK);
    if (notice.stage == STAGE_TAKEN)
        notice.stage = notice.state & NOTHING_BEHIND ? STAGE_EMPTY : STAGE_ASK;
    return notice;
}

struct notice board_poll(const void *handle, enum polled_kind kind) {
    struct notice notice = board_read(handle, kind);
    if (!notice.slot)
        return notice;
    if (!shared->has_polled)
        shared->has_polled = 1;
    if (shared->unsettled)
        notice.stage = STAGE_ASK;
    /* A server that has died writes no more, and the call says so. */
    if (!fauxbric_ugni_polled_2(notice.stage != STAGE_EMPTY))
        notice.stage = STAGE_ASK;
    return notice;
}

bool board_advance(const struct notice *notice, enum stage stage) {
    uint64_t state = notice->state;
    if (!atomic_compare_exchange_strong(&notice->slot->state, &state, (state & ~(uint64_t)STAGE_MASK) | stage))
        return false;
    if (stage == STAGE_TAKEN)
        shared->takings++;
    return true;
}

static void sleep_on(struct board *board, uint32_t rings, uint64_t millis) {
    struct timespec length = {0,
                              (long)(millis < LONGEST_SLEEP_MILLIS ? millis : LONGEST_SLEEP_MILLIS) * NANOS_PER_MILLI};
    int type;
    board->has_sleepers = 1;
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    syscall(SYS_futex, &board->rings, FUTEX_WAIT, rings, &length, NULL, 0);
    pthread_setcanceltype(type, NULL);
}

gni_return_t ask_until(struct rpc *call, gni_return_t empty, uint64_t timeout) {
    struct board *board = find_board();
    if (!board)
        return GNI_RC_ERROR_RESOURCE;
    const struct rpc question = *call;
    for (uint64_t start = now_nanos();; *call = question) {
        uint32_t rings = board->rings;
        gni_return_t result = ask(call);
        if (result != empty)
            return result;
        uint64_t waited = (now_nanos() - start) / NANOS_PER_MILLI;
        if (waited >= timeout)
            return GNI_RC_TIMEOUT;
        sleep_on(board, rings, timeout - waited);
    }
}
