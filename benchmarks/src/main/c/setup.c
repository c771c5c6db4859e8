/* setup register BYTES TIMES | setup connect COUNT: prints the microseconds that one registration or connection takes.
 */
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static void check(int succeeded, const char *call) {
    if (!succeeded) {
        perror(call);
        exit(1);
    }
}

/* Registers and deregisters memory that is already in use. */
static double time_registration(struct ibv_pd *pd, size_t bytes, int times) {
    char *buffer = malloc(bytes);
    check(buffer != NULL, "malloc");
    memset(buffer, 1, bytes);
    double start = micros();
    for (int i = 0; i < times; i++) {
        struct ibv_mr *mr = ibv_reg_mr(pd, buffer, bytes, IBV_ACCESS_LOCAL_WRITE);
        check(mr && !ibv_dereg_mr(mr), "ibv_reg_mr");
    }
    return (micros() - start) / times;
}

/* Makes RC queue pairs and takes each to RTS. All of them stay open. */
static double time_connection(struct ibv_pd *pd, int count) {
    struct ibv_port_attr port;
    struct ibv_cq *cq = ibv_create_cq(pd->context, 16, NULL, NULL, 0);
    check(cq && !ibv_query_port(pd->context, 1, &port), "ibv_create_cq");
    const int masks[] = {[IBV_QPS_INIT] = IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS,
                         [IBV_QPS_RTR] = IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                                         IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER,
                         [IBV_QPS_RTS] = IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                                         IBV_QP_MAX_QP_RD_ATOMIC};
    double start = micros();
    for (int i = 0; i < count; i++) {
        struct ibv_qp *qp = ibv_create_qp(
            pd,
            &(struct ibv_qp_init_attr){.send_cq = cq, .recv_cq = cq, .cap = {16, 16, 1, 1, 0}, .qp_type = IBV_QPT_RC});
        check(qp != NULL, "ibv_create_qp");
        struct ibv_qp_attr attr = {.port_num = 1,
                                   .path_mtu = IBV_MTU_1024,
                                   .dest_qp_num = qp->qp_num,
                                   .ah_attr = {.port_num = 1, .dlid = port.lid}};
        for (attr.qp_state = IBV_QPS_INIT; attr.qp_state <= IBV_QPS_RTS; attr.qp_state++)
            check(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | masks[attr.qp_state]), "ibv_modify_qp");
    }
    return (micros() - start) / count;
}

int main(int argc, char **argv) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    check(context && argc > 2, "ibv_open_device");
    struct ibv_pd *pd = ibv_alloc_pd(context);
    printf("%.1f\n", strcmp(argv[1], "register") ? time_connection(pd, atoi(argv[2]))
                                                 : time_registration(pd, strtoull(argv[2], NULL, 0), atoi(argv[3])));
    return 0;
}
