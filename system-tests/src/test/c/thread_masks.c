/* Binds threads and children in each way that libc has, and prints the first CPU and the size of each mask. */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_barrier_t barrier;

static cpu_set_t *only(int cpu) {
    static __thread cpu_set_t mask;
    CPU_ZERO(&mask);
    CPU_SET(cpu, &mask);
    return &mask;
}

static void *show(void *who) {
    cpu_set_t mask;
    pthread_getaffinity_np(pthread_self(), sizeof mask, &mask);
    int first = 0;
    while (!CPU_ISSET(first, &mask))
        first++;
    printf("%s %d %d %s\n", (char *)who, first, CPU_COUNT(&mask),
           CPU_ISSET(sched_getcpu(), &mask) ? "inside" : "outside");
    fflush(stdout);
    return NULL;
}

static void *show_later(void *who) {
    pthread_barrier_wait(&barrier);
    return show(who);
}

static void *start_others(void *who) {
    show_later(who);
    pthread_t thread;
    pthread_create(&thread, NULL, show, "its-thread");
    pthread_join(thread, NULL);
    if (fork() == 0)
        _exit(show("its-child") != NULL);
    wait(NULL);
    return NULL;
}

static void release(pthread_t thread) {
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
}

int main(void) {
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, show_later, "older");
    sched_setaffinity(0, sizeof(cpu_set_t), only(100));
    release(thread);

    pthread_create(&thread, NULL, start_others, "bound");
    pthread_setaffinity_np(thread, sizeof(cpu_set_t), only(70));
    release(thread);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof(cpu_set_t), only(127));
    pthread_create(&thread, &attributes, show, "attribute");
    pthread_join(thread, NULL);
    pthread_attr_setaffinity_np(&attributes, sizeof(cpu_set_t), only(128));
    printf("absent %d %d\n", pthread_create(&thread, &attributes, show, "never"),
           sched_setaffinity(0, sizeof(cpu_set_t), only(128)));
    show("main");
}
