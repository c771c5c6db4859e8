/* killed COUNT: starts that many busy verbs clients, which use threads, dup, fork and exec, and kills each at a seeded
 * moment. */
#include <infiniband/verbs.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BYTES = 1 << 20, AT_ONCE = 4, LONGEST_LIFE_MICROS = 30000 };

/* Opens the device and writes to itself for ever, making and destroying objects on the way. */
static void *work(void *unused) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    struct ibv_port_attr port;
    ibv_query_port(context, 1, &port);
    struct ibv_pd *pd = ibv_alloc_pd(context);
    char *buffer = calloc(2, BYTES);
    struct ibv_cq *cq = ibv_create_cq(context, 4, NULL, ibv_create_comp_channel(context), 0);
    dup(context->cmd_fd);
    dup(context->async_fd);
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
    }
    return unused;
}

static void client(char *self, long habit) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    usleep(3000);
    if (habit == 0)
        execlp(self, self, NULL);
    if (habit == 1 && fork() == 0)
        pause();
    work(NULL);
}

int main(int argc, char **argv) {
    if (argc < 2)
        work(NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    srandom(1);
    int count = atoi(argv[1]), status, crashed = 0;
    for (int started = 0; started < count; started += AT_ONCE) {
        pid_t groups[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++) {
            long habit = random() % 3;
            if ((groups[i] = fork()) == 0) {
                setpgid(0, 0);
                client(argv[0], habit);
            }
            setpgid(groups[i], groups[i]);
        }
        for (int i = 0; i < AT_ONCE; i++) {
            usleep((useconds_t)(random() % (2 * LONGEST_LIFE_MICROS / AT_ONCE)));
            kill(-groups[i], SIGKILL);
        }
        while (wait(&status) > 0)
            crashed += !WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL;
    }
    printf("%d ended by themselves\n", crashed);
    return 0;
}
