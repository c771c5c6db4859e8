/* The node's CPUs, and which of them a thread may use and is on. */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <time.h>

/* Allocators ask for the CPU all the time, so the answer is kept until this process looks at or changes a mask. */
static _Atomic unsigned masks_seen = 1;
static THREAD_LOCAL struct { unsigned masks_seen, cpu, numa_node; } last;

EXPORT int get_nprocs(void) {
    static _Atomic long count;
    if (count <= 0 && membership())
        count = rpc(&(struct rpc){.op = OP_CPUS_COUNT});
    return count > 0 ? (int)count : REAL(get_nprocs)();
}

EXPORT int get_nprocs_conf(void) {
    return membership() ? get_nprocs() : REAL(get_nprocs_conf)();
}

EXPORT long sysconf(int name) {
    if (name == _SC_NPROCESSORS_ONLN)
        return get_nprocs();
    return name == _SC_NPROCESSORS_CONF ? get_nprocs_conf() : REAL(sysconf)(name);
}
ALIAS(__sysconf, sysconf);

long node_get_affinity(pid_t thread, size_t size, void *mask) {
    if (!mask)
        return -EFAULT;
    masks_seen++;
    return rpc(&(struct rpc){.op = OP_CPUS_GET, .args = {thread_id(thread), size}, .out = mask, .out_capacity = size});
}

long node_set_affinity(pid_t thread, size_t size, const void *mask) {
    if (!mask)
        return -EFAULT;
    threads_may_differ();
    long result = rpc(&(struct rpc){.op = OP_CPUS_SET,
                                    .args = {thread_id(thread)},
                                    .in = mask,
                                    .in_length = size < MASK_BYTES ? size : MASK_BYTES});
    masks_seen++;
    return result;
}

EXPORT int sched_getaffinity(pid_t thread, size_t size, cpu_set_t *mask) {
    long length = membership() ? libc_result(node_get_affinity(thread, size, mask))
                               : syscall(SYS_sched_getaffinity, thread, size, mask);
    if (length < 0)
        return -1;
    memset((char *)mask + length, 0, size - (size_t)length);
    return 0;
}

EXPORT int sched_setaffinity(pid_t thread, size_t size, const cpu_set_t *mask) {
    return (int)(membership() ? libc_result(node_set_affinity(thread, size, mask))
                              : syscall(SYS_sched_setaffinity, thread, size, mask));
}

/* libc tells a thread's id only inside the id of its clock: see MAKE_THREAD_CPUCLOCK in Linux. */
static pid_t id_of(pthread_t thread) {
    clockid_t clock;
    return pthread_getcpuclockid(thread, &clock) == 0 ? ~(clock >> 3) : -1;
}

EXPORT int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *mask) {
    return sched_getaffinity(id_of(thread), size, mask) < 0 ? errno : 0;
}

EXPORT int pthread_setaffinity_np(pthread_t thread, size_t size, const cpu_set_t *mask) {
    return sched_setaffinity(id_of(thread), size, mask) < 0 ? errno : 0;
}

EXPORT int getcpu(unsigned *cpu, unsigned *numa_node) {
    if (!membership())
        return (int)syscall(SYS_getcpu, cpu, numa_node, NULL);
    unsigned seen = masks_seen;
    if (last.masks_seen != seen) {
        struct rpc call = {.op = OP_CPUS_CURRENT, .args = {thread_id(0)}};
        long found = libc_result(rpc(&call));
        if (found < 0)
            return -1;
        last = (__typeof__(last)){seen, (unsigned)found, (unsigned)call.args[0]};
    }
    if (cpu)
        *cpu = last.cpu;
    if (numa_node)
        *numa_node = last.numa_node;
    return 0;
}

EXPORT int sched_getcpu(void) {
    unsigned cpu;
    return getcpu(&cpu, NULL) < 0 ? -1 : (int)cpu;
}
