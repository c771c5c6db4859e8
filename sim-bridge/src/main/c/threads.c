/*
 * Hands a thread's mask and policy down to the threads and processes that it starts. The main thread's get there by
 * themselves (see Heritage.java), so this costs nothing until a process binds a thread.
 */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <string.h>

#define SIMULATED_MARK 0x7375706378756166

/* What an attribute object holds for a mask. The host's kernel reads only as much as it has CPUs. */
struct attribute_mask {
    char real[MASK_BYTES];
    uint64_t mark;
    char simulated[MASK_BYTES];
};

struct birth {
    void *(*routine)(void *);
    void *argument;
    long traits;
    sem_t placed;
};

static _Atomic bool differ;
static THREAD_LOCAL long traits_at_fork;

void threads_may_differ(void) {
    differ = true;
}

/* A number for the caller's traits, with this mask if there is one. */
static long bequeath(const char *mask) {
    return rpc(&(struct rpc){
        .op = OP_TRAITS_BEQUEATH, .args = {thread_id(0)}, .in = mask, .in_length = mask ? MASK_BYTES : 0});
}

static void inherit(long traits) {
    rpc(&(struct rpc){.op = OP_TRAITS_INHERIT, .args = {thread_id(0), (uint64_t)traits}});
}

#define SIZED(name) REAL_VERSION(name, "GLIBC_2.3.4")

EXPORT int pthread_attr_setaffinity_np(pthread_attr_t *attributes, size_t size, const cpu_set_t *mask) {
    if (!membership() || size == 0)
        return SIZED(pthread_attr_setaffinity_np)(attributes, size, mask);
    struct attribute_mask both = {.mark = SIMULATED_MARK};
    syscall(SYS_sched_getaffinity, 0, sizeof both.real, both.real);
    memcpy(both.simulated, mask, size < MASK_BYTES ? size : MASK_BYTES);
    threads_may_differ();
    return SIZED(pthread_attr_setaffinity_np)(attributes, sizeof both, (cpu_set_t *)&both);
}

static bool has_mask(const pthread_attr_t *attributes, struct attribute_mask *both) {
    return attributes && SIZED(pthread_attr_getaffinity_np)(attributes, sizeof *both, (cpu_set_t *)both) == 0 &&
           both->mark == SIMULATED_MARK;
}

EXPORT int pthread_attr_getaffinity_np(const pthread_attr_t *attributes, size_t size, cpu_set_t *mask) {
    struct attribute_mask both;
    if (!has_mask(attributes, &both))
        return SIZED(pthread_attr_getaffinity_np)(attributes, size, mask);
    memset(mask, 0, size);
    memcpy(mask, both.simulated, size < MASK_BYTES ? size : MASK_BYTES);
    return 0;
}

static void *start_thread(void *shared) {
    struct birth *birth = shared;
    void *(*routine)(void *) = birth->routine;
    void *argument = birth->argument;
    inherit(birth->traits);
    sem_post(&birth->placed);
    return routine(argument);
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                          void *argument) {
    struct attribute_mask both;
    long traits = differ ? bequeath(has_mask(attributes, &both) ? both.simulated : NULL) : 0;
    if (traits == -EINVAL)
        return EINVAL;
    if (traits <= 0)
        return REAL(pthread_create)(thread, attributes, routine, argument);
    struct birth birth = {.routine = routine, .argument = argument, .traits = traits};
    sem_init(&birth.placed, 0, 0);
    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    int error = REAL(pthread_create)(thread, attributes, start_thread, &birth);
    /* The caller may bind the new thread next, and that must come last. */
    if (!error)
        TEMP_FAILURE_RETRY(sem_wait(&birth.placed));
    pthread_setcancelstate(cancellation, NULL);
    return error;
}

static void before_fork(void) {
    traits_at_fork = differ && thread_id(0) != (uint64_t)getpid() ? bequeath(NULL) : 0;
}

static void in_child(void) {
    if (traits_at_fork > 0)
        inherit(traits_at_fork);
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(before_fork, NULL, in_child);
}
