/* The node's name, CPUs, NUMA policies and locked-memory limit. See HostService.java. */
#pragma once

#include "rpc.h"

#include <sys/syscall.h>

enum {
    OP_HOST_NAME = 64,
    OP_HOST_MEMLOCK,
    OP_CPUS_COUNT,
    OP_CPUS_GET,
    OP_CPUS_SET,
    OP_CPUS_CURRENT,
    OP_TRAITS_BEQUEATH,
    OP_TRAITS_INHERIT,
    OP_POLICY_SET,
    OP_POLICY_GET,
    OP_POLICY_BIND,
    OP_POLICY_PAGE,
};

/* Machine.MAX_CPUS bits. */
enum { MASK_BYTES = 1024 };

/* The thread that a call names, where 0 is the caller. */
static inline uint64_t thread_id(pid_t named) {
    return (uint64_t)(named ? named : syscall(SYS_gettid));
}

/* From now on, threads of this process may differ in what they hand down. */
void threads_may_differ(void);

/* The system calls as the node's kernel has them, for use inside a cluster. They return -errno on failure. */
long node_get_affinity(pid_t thread, size_t size, void *mask);
long node_set_affinity(pid_t thread, size_t size, const void *mask);
long node_set_policy(int mode, const unsigned long *nodes, unsigned long max_node);
long node_get_policy(int *mode, unsigned long *nodes, unsigned long max_node, void *address, unsigned long flags);
long node_bind(void *start, size_t length, int mode, const unsigned long *nodes, unsigned long max_node);
long node_move_pages(size_t count, void *const *pages, const int *nodes, int *status);
