/* What every part of the shim uses. The shim forwards calls to the server, and holds no rule of any device. */
#pragma once

#include "versions.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

/* The shim replaces libc's syscall() too, so its own go straight to the host's kernel. */
long host_syscall(long number, ...);
#define syscall host_syscall

/* Everything else in the library is hidden. */
#define EXPORT __attribute__((visibility("default")))

/* A preloaded library's thread-local data is set up with the thread, so using it never allocates. */
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

/* The definition of a function that ours hides. Looked up on first use, which may come before any constructor. */
#define REAL(name)                                                                                                     \
    ({                                                                                                                 \
        static __typeof__(&name) next_;                                                                                \
        __typeof__(&name) found_ = __atomic_load_n(&next_, __ATOMIC_RELAXED);                                          \
        if (!found_) {                                                                                                 \
            found_ = (__typeof__(&name))dlsym(RTLD_NEXT, #name);                                                       \
            __atomic_store_n(&next_, found_, __ATOMIC_RELAXED);                                                        \
        }                                                                                                              \
        found_;                                                                                                        \
    })

/* For a function that libc has in several versions: before glibc 2.36, dlsym finds the oldest. */
#define REAL_VERSION(name, version) ((__typeof__(&name))dlvsym(RTLD_NEXT, #name, version))

#define NAME_BYTES 64

/* Where this process is, from the environment that it started with. */
struct membership {
    char server[NAME_BYTES]; /* FAUXBRIC_SERVER: the server's abstract socket */
    char node[NAME_BYTES];   /* FAUXBRIC_NODE */
};

/* NULL outside a cluster, where every call goes straight to libc. */
const struct membership *membership(void);

/* True in a child of vfork, which shares its parent's memory and so must not change the shim's tables. */
bool borrows_memory(void);

/* The file that the shim was loaded from, which is in the run's folder. */
const char *shim_path(void);

/* Prints "fauxbric: " and these strings as one line, without stdio. */
#define SAY(...) say((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
void say(const char *const *parts, size_t count);

enum { OWN_FAILURE = 125 };

/* Says it, and exits with OWN_FAILURE. */
_Noreturn void give_up(const char *message);

static inline uint64_t now_nanos(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Turns the server's "-errno" into libc's "-1 and errno". */
static inline long libc_result(long result) {
    if (result >= 0)
        return result;
    errno = (int)-result;
    return -1;
}

/* Exports a function under a second name, whatever type the headers give that name. */
#define ALIAS(name, target) __asm__(".globl " #name "\n.type " #name ", @function\n.set " #name ", " #target)
