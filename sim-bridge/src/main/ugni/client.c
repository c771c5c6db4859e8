#include "client.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>

/* That name is the shim's own. */
#undef syscall

/* Null unless the shim is preloaded. */
#pragma weak fauxbric_ugni_1

enum { QUIET_SLOTS = 509, NANOS_PER_MILLI = 1000 * 1000, LONGEST_SLEEP_MILLIS = 500, POLLS_PER_CHECK = 1 << 16 };

/* Shared with the server (Bell.java), which rings when any poll of this process may have a new answer. */
struct bell {
    _Atomic uint32_t rings, has_sleepers;
};

static _Atomic(struct bell *) shared_bell;

/* Polls that found nothing: the handle, and the count of rings before the poll. */
static _Atomic uint64_t quiet[QUIET_SLOTS];

/* A thread that is cancelled in the middle of a call would leave the server waiting for it. */
static long forward(struct rpc *call) {
    if (!fauxbric_ugni_1)
        return -ENODEV;
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    long result = fauxbric_ugni_1(call);
    pthread_setcancelstate(state, NULL);
    return result;
}

gni_return_t ask(struct rpc *call) {
    long result = forward(call);
    return result == -EFAULT || result == -EMSGSIZE ? GNI_RC_INVALID_PARAM
           : result < 0                             ? GNI_RC_ERROR_RESOURCE
                                                    : (gni_return_t)result;
}

static void forget_parent(void) {
    shared_bell = NULL;
    for (int slot = 0; slot < QUIET_SLOTS; slot++)
        quiet[slot] = 0;
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, forget_parent);
}

static struct bell *find_bell(void) {
    if (!shared_bell) {
        long fd = forward(&(struct rpc){.op = OP_BELL});
        if (fd < 0)
            return NULL;
        void *page = mmap(NULL, sizeof(struct bell), PROT_READ | PROT_WRITE, MAP_SHARED, (int)fd, 0);
        close((int)fd);
        if (page != MAP_FAILED)
            shared_bell = page;
    }
    return shared_bell;
}

gni_return_t ask_unless_quiet(struct rpc *call, gni_return_t empty) {
    static __thread unsigned polls;
    struct bell *bell = find_bell();
    if (!bell)
        return GNI_RC_ERROR_RESOURCE;
    _Atomic uint64_t *slot = &quiet[call->args[0] % QUIET_SLOTS];
    /* Handles of the server's fit 32 bits, and are of one kind each. A server that has died rings no more. */
    uint64_t now = call->args[0] << 32 | bell->rings;
    if (call->args[0] && call->args[0] <= UINT32_MAX && *slot == now && ++polls % POLLS_PER_CHECK) {
        /* The peer that this process waits for may need its CPU. */
        sched_yield();
        return empty;
    }
    gni_return_t result = ask(call);
    if (result == empty)
        *slot = now;
    return result;
}

static void sleep_on(struct bell *bell, uint32_t rings, uint64_t millis) {
    struct timespec length = {0,
                              (long)(millis < LONGEST_SLEEP_MILLIS ? millis : LONGEST_SLEEP_MILLIS) * NANOS_PER_MILLI};
    int type;
    bell->has_sleepers = 1;
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    syscall(SYS_futex, &bell->rings, FUTEX_WAIT, rings, &length, NULL, 0);
    pthread_setcanceltype(type, NULL);
}

gni_return_t ask_until(struct rpc *call, gni_return_t empty, uint64_t timeout) {
    struct bell *bell = find_bell();
    if (!bell)
        return GNI_RC_ERROR_RESOURCE;
    const struct rpc question = *call;
    for (uint64_t start = now_nanos();; *call = question) {
        uint32_t rings = bell->rings;
        gni_return_t result = ask(call);
        if (result != empty)
            return result;
        uint64_t waited = (now_nanos() - start) / NANOS_PER_MILLI;
        if (waited >= timeout)
            return GNI_RC_TIMEOUT;
        sleep_on(bell, rings, timeout - waited);
    }
}
