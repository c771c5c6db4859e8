/*
 * waiting WAY...: a process for each way of waiting for what never comes. Each prints the server's id (this program's
 * parent) when it is ready, and its way once the wait has failed.
 */
#include <gni_pub.h>
#include <infiniband/umad.h>
#include <infiniband/verbs.h>
#include <poll.h>
#include <rdma/rdma_cma.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Ends a process that never notices. */
enum { PATIENCE_SECONDS = 60 };

static const char *way;
static pid_t server;

static bool is(const char *name) {
    return strcmp(way, name) == 0 && dprintf(STDOUT_FILENO, "%d\n", server) > 0;
}

static void on_tick(int signal) {
    (void)signal;
}

static bool start_ticking(void) {
    timer_t timer;
    struct timespec period = {0, 10 * 1000 * 1000};
    signal(SIGUSR1, on_tick);
    return !timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1},
                         &timer) &&
           !timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

static bool fails_on_verbs(void) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    struct ibv_comp_channel *channel = ibv_create_comp_channel(context);
    struct ibv_cq *cq = ibv_create_cq(context, 4, NULL, channel, 0);
    struct rdma_event_channel *connections = rdma_create_event_channel();
    int umad = umad_open_port(NULL, 0), result = 0;
    struct ibv_async_event event;
    if (!cq || !connections || umad < 0)
        return false;
    if (is("spinning")) {
        while (!(result = ibv_poll_cq(cq, 1, &(struct ibv_wc){0})))
            ;
    } else if (is("napping")) {
        while (!(result = ibv_poll_cq(cq, 1, &(struct ibv_wc){0})))
            usleep(100000);
    } else if (is("calling") || (is("ticking") && start_ticking())) {
        while (!(result = -ibv_query_port(context, 1, &(struct ibv_port_attr){0})))
            ;
    } else if (is("channel")) {
        result = ibv_get_cq_event(channel, &cq, &(void *){NULL});
    } else if (is("async")) {
        poll(&(struct pollfd){context->async_fd, POLLIN, 0}, 1, -1);
        return ibv_get_async_event(context, &event) < 0 || event.event_type == IBV_EVENT_DEVICE_FATAL;
    } else if (is("rdma_cm")) {
        result = rdma_get_cm_event(connections, &(struct rdma_cm_event *){NULL});
    } else if (is("umad")) {
        result = umad_recv(umad, umad_alloc(1, umad_size() + 256), &(int){256}, -1);
    }
    return result < 0;
}

static bool fails_on_ugni(void) {
    gni_cdm_handle_t domain;
    gni_nic_handle_t nic;
    gni_cq_handle_t cq;
    gni_cq_entry_t entry;
    if (GNI_CdmCreate((uint32_t)getpid(), (uint8_t)atoi(getenv("PMI_GNI_PTAG")),
                      (uint32_t)atol(getenv("PMI_GNI_COOKIE")), 0, &domain) ||
        GNI_CdmAttach(domain, 0, &(uint32_t){0}, &nic) || GNI_CqCreate(nic, 4, 0, GNI_CQ_BLOCKING, NULL, NULL, &cq))
        return false;
    gni_return_t result = GNI_RC_NOT_DONE;
    if (is("gni-blocking"))
        result = GNI_CqWaitEvent(cq, UINT64_MAX, &entry);
    for (bool naps = is("gni-napping"), polls = naps || is("gni-spinning"); polls && result == GNI_RC_NOT_DONE;) {
        result = GNI_CqGetEvent(cq, &entry);
        if (naps)
            usleep(100000);
    }
    return result == GNI_RC_ERROR_RESOURCE;
}

int main(int argc, char **argv) {
    server = getppid();
    for (int i = 1; i < argc; i++) {
        way = argv[i];
        if (fork() == 0) {
            alarm(PATIENCE_SECONDS);
            bool failed = strncmp(way, "gni", 3) ? fails_on_verbs() : fails_on_ugni();
            return dprintf(STDOUT_FILENO, "%s %s\n", way, failed ? "failed" : "went wrong") < 0;
        }
    }
    while (wait(NULL) > 0)
        ;
    return 0;
}
