/*
 * killed COUNT SEED: starts that many busy verbs clients, which use threads, dup, fork and exec. Each is killed a
 * seeded moment after a seeded step of its work, so that a slow host does not end them all before they begin.
 */
#include "seeded.h"

#include <fcntl.h>
#include <infiniband/verbs.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BYTES = 1 << 18, AT_ONCE = 4, MOST_STEPS = 8, MOST_MICROS = 1000 };

static _Atomic uint32_t steps;

/* Opens the device and writes to itself for ever, making and destroying objects on the way. */
static void *work(void *unused) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    steps++;
    struct ibv_port_attr port;
    ibv_query_port(context, 1, &port);
    struct ibv_pd *pd = ibv_alloc_pd(context);
    char *buffer = calloc(2, BYTES);
    struct ibv_cq *cq = ibv_create_cq(context, 4, NULL, ibv_create_comp_channel(context), 0);
    /* These outlive an exec. From here on, commands go through a copy of a descriptor that is closed. */
    int copy = dup(context->cmd_fd);
    if (copy < 0 || close(context->cmd_fd) || dup(context->async_fd) < 0 ||
        open("/dev/infiniband/rdma_cm", O_RDWR) < 0 || open("/dev/infiniband/umad0", O_RDWR) < 0)
        abort();
    context->cmd_fd = copy;
    steps++;
    for (;;) {
        struct ibv_mr *mr = ibv_reg_mr(pd, buffer, 2 * BYTES, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE);
        struct ibv_qp *qp = ibv_create_qp(
            pd,
            &(struct ibv_qp_init_attr){.send_cq = cq, .recv_cq = cq, .cap = {2, 2, 1, 1, 0}, .qp_type = IBV_QPT_UC});
        struct ibv_qp_attr attr = {.qp_state = IBV_QPS_INIT,
                                   .port_num = 1,
                                   .qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
                                   .path_mtu = IBV_MTU_4096,
                                   .dest_qp_num = qp->qp_num,
                                   .ah_attr = {.port_num = 1, .dlid = port.lid}};
        ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
        attr.qp_state = IBV_QPS_RTR;
        ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN);
        attr.qp_state = IBV_QPS_RTS;
        ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_SQ_PSN);
        struct ibv_send_wr *bad, write = {.sg_list = &(struct ibv_sge){(uintptr_t)buffer, BYTES, mr->lkey},
                                          .num_sge = 1,
                                          .opcode = IBV_WR_RDMA_WRITE,
                                          .wr.rdma = {(uintptr_t)buffer + BYTES, mr->rkey}};
        if (ibv_post_send(qp, &write, &bad) || ibv_destroy_qp(qp) || ibv_dereg_mr(mr))
            abort();
        steps++;
    }
    return unused;
}

static void await_a_moment(void) {
    for (uint32_t last = steps + below(MOST_STEPS); steps < last;)
        usleep(100);
    usleep(below(MOST_MICROS));
}

static void start_worker(void) {
    if (pthread_create(&(pthread_t){0}, NULL, work, NULL))
        abort();
}

static _Noreturn void client(char *self) {
    start_worker();
    if (one_in(2))
        start_worker();
    await_a_moment();
    if (one_in(3)) {
        char next[24];
        snprintf(next, sizeof next, "%lu", draw());
        execlp(self, self, next, NULL);
        abort();
    }
    /* The child of a process with threads may not take libibverbs' locks, so it only holds the files or starts anew. */
    if (one_in(2)) {
        pid_t child = fork();
        if (child == 0 && one_in(2))
            execlp(self, self, NULL);
        if (child == 0)
            pause();
        await_a_moment();
    }
    kill(0, SIGKILL);
    abort();
}

int main(int argc, char **argv) {
    seed = strtoull(argv[argc - 1], NULL, 10);
    if (argc == 1)
        work(NULL);
    if (argc == 2)
        client(argv[0]);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Loads the providers once for all. */
    ibv_get_device_list(NULL);
    int count = atoi(argv[1]), crashed = 0;
    for (int started = 0; started < count; started += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++) {
            uint64_t own = draw();
            if (fork() == 0) {
                seed = own;
                setpgid(0, 0);
                client(argv[0]);
            }
        }
        for (siginfo_t ended; waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT) == 0; waitpid(ended.si_pid, NULL, 0)) {
            if (ended.si_code != CLD_KILLED || ended.si_status != SIGKILL) {
                crashed++;
                psiginfo(&ended, "a client");
                kill(-getpgid(ended.si_pid), SIGKILL);
            }
        }
    }
    printf("%d ended by themselves\n", crashed);
    return 0;
}
