/*
 * Ranks often outnumber cores, and then whoever a thread waits for needs its core. But a yield costs two task switches
 * even when only our own server thread is there to take it, so a thread with a core to itself polls for a while first.
 */
#include "idle.h"
#include "rpc.h"

#include <sched.h>

enum {
    ALONE_NANOS = 8000,  /* longer than a round trip */
    SHARING_NANOS = 300, /* about one pass over a program's queues */
    OTHERS_RAN_NANOS = 5000,
    SERVER_CHECK_NANOS = 400 * 1000 * 1000,
};

static THREAD_LOCAL uint64_t idle_since, checked_at;
static THREAD_LOCAL bool sharing, abandoned;

bool polled(bool found) {
    if (found) {
        idle_since = 0;
        return true;
    }
    uint64_t now = now_nanos();
    if (!idle_since) {
        idle_since = now;
    } else if (now - idle_since > (sharing ? SHARING_NANOS : ALONE_NANOS)) {
        sched_yield();
        sharing = now_nanos() - now > OTHERS_RAN_NANOS;
        idle_since = 0;
        if (now - checked_at > SERVER_CHECK_NANOS) {
            checked_at = now;
            int saved = errno;
            abandoned = server_is_gone();
            errno = saved;
        }
    }
    return !abandoned;
}
