/* The process's place in the cluster, from start-up and across fork. */
#include "fds.h"
#include "rpc.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static struct membership place;
static bool inside, started;
static pid_t owner;

static void copy_name(char *to, const char *from) {
    memcpy(to, from, strnlen(from, NAME_BYTES - 1));
}

const struct membership *membership(void) {
    /* Other libraries' constructors may call us before ours has run. */
    if (!started && !inside) {
        const char *server = getenv("FAUXBRIC_SERVER"), *node = getenv("FAUXBRIC_NODE");
        if (server && *server) {
            copy_name(place.server, server);
            copy_name(place.node, node ? node : "");
            owner = getpid();
            inside = true;
        }
    }
    return inside ? &place : NULL;
}

bool borrows_memory(void) {
    return getpid() != owner;
}

const char *shim_path(void) {
    /* Kept, since dladdr takes the loader's lock. */
    static Dl_info library;
    if (!library.dli_fname)
        dladdr(&place, &library);
    return library.dli_fname;
}

void say(const char *const *parts, size_t count) {
    struct iovec line[count + 2];
    line[0] = (struct iovec){"fauxbric: ", 10};
    for (size_t i = 0; i < count; i++)
        line[i + 1] = (struct iovec){(char *)parts[i], strlen(parts[i])};
    line[count + 1] = (struct iovec){"\n", 1};
    syscall(SYS_writev, STDERR_FILENO, line, count + 2);
}

void give_up(const char *message) {
    SAY(message);
    _exit(OWN_FAILURE);
}

static void after_fork(void) {
    owner = getpid();
    rpc_forget_channels();
}

/* First, so that in a child the other fork handlers find no channel of the parent's. */
__attribute__((constructor(101))) static void start(void) {
    int saved = errno;
    if (membership()) {
        pthread_atfork(NULL, NULL, after_fork);
        fds_adopt_inherited();
    }
    started = true;
    errno = saved;
}

/* AddressSanitizer aborts unless it is the first library loaded. It works as well behind us. */
EXPORT const char *__asan_default_options(void) {
    return "verify_asan_link_order=0";
}
