/* libc's syscall(), which hwloc, libnuma and language runtimes use for calls that libc lacks or once lacked. */
#include "host.h"

#include <fcntl.h>
#include <sched.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/stat.h>

#undef syscall

#ifndef __x86_64__
#error "the shim is written for x86-64"
#endif

#define ARGUMENTS_AFTER(number, a)                                                                                     \
    long a[6];                                                                                                         \
    va_list list;                                                                                                      \
    va_start(list, number);                                                                                            \
    for (int i = 0; i < 6; i++)                                                                                        \
        a[i] = va_arg(list, long);                                                                                     \
    va_end(list)

static inline __attribute__((always_inline)) long enter_kernel(long number, const long a[6]) {
    register long r10 __asm__("r10") = a[3], r8 __asm__("r8") = a[4], r9 __asm__("r9") = a[5];
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a[0]), "S"(a[1]), "d"(a[2]), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number < 0 && number > -4096 ? libc_result(number) : number;
}

long host_syscall(long number, ...) {
    ARGUMENTS_AFTER(number, a);
    return enter_kernel(number, a);
}

EXPORT long syscall(long number, ...) {
    ARGUMENTS_AFTER(number, a);
    switch (membership() ? number : -1) {
    case SYS_sched_getaffinity:
        return libc_result(node_get_affinity((pid_t)a[0], (unsigned)a[1], (void *)a[2]));
    case SYS_sched_setaffinity:
        return libc_result(node_set_affinity((pid_t)a[0], (unsigned)a[1], (void *)a[2]));
    case SYS_getcpu:
        return getcpu((void *)a[0], (void *)a[1]);
    case SYS_set_mempolicy:
        return libc_result(node_set_policy((int)a[0], (void *)a[1], a[2]));
    case SYS_get_mempolicy:
        return libc_result(node_get_policy((void *)a[0], (void *)a[1], a[2], (void *)a[3], a[4]));
    case SYS_mbind:
        return libc_result(node_bind((void *)a[0], a[1], (int)a[2], (void *)a[3], a[4]));
    case SYS_move_pages:
        return libc_result(node_move_pages(a[1], (void *)a[2], (void *)a[3], (void *)a[4]));
    case SYS_migrate_pages:
        /* Pages are always where their policy puts them, so none is left to move. */
        return 0;
    case SYS_prlimit64:
        return prlimit((pid_t)a[0], (int)a[1], (void *)a[2], (void *)a[3]);
    case SYS_statx:
        return statx((int)a[0], (void *)a[1], (int)a[2], (unsigned)a[3], (void *)a[4]);
    default:
        return enter_kernel(number, a);
    }
}
