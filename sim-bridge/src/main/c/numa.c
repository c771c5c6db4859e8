/* The NUMA system calls. libc has no functions for them, so they all arrive through syscall(). */
#include "host.h"

#include <string.h>

enum { MAX_NODE_BITS = 4096 * 8 };

/* The kernel uses one bit fewer than max_node says. */
static size_t bits_in(const unsigned long *nodes, unsigned long max_node) {
    return nodes && max_node ? max_node - 1 : 0;
}

static long send_policy(struct rpc call, const unsigned long *nodes, unsigned long max_node) {
    size_t bits = bits_in(nodes, max_node);
    if (bits > MAX_NODE_BITS)
        return -EINVAL;
    unsigned char mask[MAX_NODE_BITS / 8];
    call.in = mask;
    call.in_length = (bits + 7) / 8;
    if (bits)
        memcpy(mask, nodes, call.in_length);
    if (bits % 8)
        mask[bits / 8] &= (1 << bits % 8) - 1;
    return rpc(&call);
}

long node_set_policy(int mode, const unsigned long *nodes, unsigned long max_node) {
    threads_may_differ();
    return send_policy((struct rpc){.op = OP_POLICY_SET, .args = {thread_id(0), (uint64_t)mode}}, nodes, max_node);
}

long node_bind(void *start, size_t length, int mode, const unsigned long *nodes, unsigned long max_node) {
    return send_policy((struct rpc){.op = OP_POLICY_BIND, .args = {0, (uint64_t)mode, (uintptr_t)start, length}}, nodes,
                       max_node);
}

long node_get_policy(int *mode, unsigned long *nodes, unsigned long max_node, void *address, unsigned long flags) {
    size_t bits = bits_in(nodes, max_node);
    if (bits > MAX_NODE_BITS)
        return -EINVAL;
    char mask[MAX_NODE_BITS / 8] = {0};
    long result = rpc(&(struct rpc){.op = OP_POLICY_GET,
                                    .args = {thread_id(0), flags, (uintptr_t)address, nodes ? max_node : UINT64_MAX},
                                    .out = mask,
                                    .out_capacity = sizeof mask});
    if (result < 0)
        return result;
    if (mode)
        *mode = (int)result;
    if (bits)
        memcpy(nodes, mask, (bits + 63) / 64 * sizeof *nodes);
    return 0;
}

long node_move_pages(size_t count, void *const *pages, const int *nodes, int *status) {
    if (count && (!pages || !status))
        return -EFAULT;
    uint64_t thread = thread_id(0);
    for (size_t i = 0; i < count; i++) {
        long result =
            rpc(&(struct rpc){.op = OP_POLICY_PAGE,
                              .args = {thread, (uintptr_t)pages[i], nodes != NULL, nodes ? (uint64_t)nodes[i] : 0}});
        if (result < 0 && result != -EFAULT)
            return result;
        status[i] = (int)result;
    }
    return 0;
}
