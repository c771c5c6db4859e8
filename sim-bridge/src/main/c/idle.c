/*
 * Ranks often outnumber cores, and then whoever a thread waits for needs its core. But a yield costs two task switches
 * even when only our own server thread is there to take it. So a thread with a core to itself polls for a while first,
 * and a burst of posts shares one yield.
 */
#include "idle.h"

#include <sched.h>

enum {
    ALONE_NANOS = 8000,  /* longer than a round trip */
    SHARING_NANOS = 300, /* about one pass over a program's queues */
    OTHERS_RAN_NANOS = 5000,
    SERVER_CHECK_NANOS = 400 * 1000 * 1000,
    BURST_GAP_NANOS = 1000, /* too short for a peer's answer */
    BURST_POSTS = 3,
    HOLD_NANOS = 50 * 1000,
    NEGLECT_NANOS = 500 * 1000,
    DISTRUST_NANOS = 50 * 1000 * 1000,
};

static THREAD_LOCAL uint64_t idle_since, checked_at, posted_at, held_since, distrusted_until;
static THREAD_LOCAL unsigned burst;
static THREAD_LOCAL bool sharing, abandoned;
static _Atomic bool ever_held;

/* A thread that posts and then computes, or spins on memory, leaves its posts waiting. It holds none for a while. */
static bool held_too_long(uint64_t now) {
    if (held_since && now - held_since > NEGLECT_NANOS)
        distrusted_until = now + DISTRUST_NANOS;
    return held_since && now - held_since > HOLD_NANOS;
}

static void give_way(uint64_t now) {
    sched_yield();
    sharing = now_nanos() - now > OTHERS_RAN_NANOS;
    idle_since = held_since = 0;
    if (now - checked_at > SERVER_CHECK_NANOS) {
        checked_at = now;
        int saved = errno;
        abandoned = server_is_gone();
        errno = saved;
    }
}

bool polled(bool found) {
    if (found) {
        idle_since = burst = 0;
        if (!held_since)
            return true;
    }
    uint64_t now = now_nanos();
    if (held_too_long(now) || (idle_since && now - idle_since > (sharing || held_since ? SHARING_NANOS : ALONE_NANOS)))
        give_way(now);
    else if (!found && !idle_since)
        idle_since = now;
    return found || !abandoned;
}

long post_soon(struct rpc_post call) {
    uint64_t now = now_nanos();
    burst = now - posted_at < BURST_GAP_NANOS ? burst + 1 : 0;
    bool hold = !held_too_long(now) && now > distrusted_until && (sharing || burst >= BURST_POSTS);
    long result = rpc_post(call, !hold);
    posted_at = now_nanos();
    /* If the server ran meanwhile, it took them all. */
    bool still_held = hold && posted_at - now < BURST_GAP_NANOS;
    held_since = !hold ? 0 : held_since && still_held ? held_since : posted_at;
    if (hold && !ever_held)
        ever_held = true;
    idle_since = 0;
    return result;
}

void finish_posting(void) {
    if (held_since) {
        held_since = 0;
        rpc_flush();
    }
}

/* Hardware would have sent them before the process's memory went. */
__attribute__((destructor)) static void finish_at_exit(void) {
    if (ever_held)
        rpc_flush();
}
