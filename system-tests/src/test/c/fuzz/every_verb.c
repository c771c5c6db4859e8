/* Makes each verbs call, for damage.c to copy. It checks nothing, and goes on after errors for as long as it can. */
#include <infiniband/verbs.h>
#include <stdlib.h>

enum { ACCESS = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_MW_BIND };

static _Alignas(8) char buffer[1 << 16];
static struct ibv_pd *pd;
static struct ibv_mr *mr;
static struct ibv_cq *cq;
static struct ibv_ah *ah;
static struct ibv_ah_attr address = {.port_num = 1, .is_global = 1, .grh.hop_limit = 1};

static void connect_to_itself(struct ibv_qp *qp) {
    struct ibv_qp_attr attr = {.qp_state = IBV_QPS_INIT,
                               .port_num = 1,
                               .qp_access_flags = 15,
                               .path_mtu = IBV_MTU_1024,
                               .dest_qp_num = qp->qp_num,
                               .ah_attr = address,
                               .max_rd_atomic = 1,
                               .max_dest_rd_atomic = 1,
                               .timeout = 5,
                               .retry_cnt = 1};
    int ud = qp->qp_type == IBV_QPT_UD, rc = qp->qp_type == IBV_QPT_RC;
    ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | (ud ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS));
    attr.qp_state = IBV_QPS_RTR;
    ibv_modify_qp(qp, &attr,
                  IBV_QP_STATE | (ud ? 0 : IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN) |
                      (rc ? IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER : 0));
    attr.qp_state = IBV_QPS_RTS;
    ibv_modify_qp(qp, &attr,
                  IBV_QP_STATE | IBV_QP_SQ_PSN |
                      (rc ? IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC : 0));
    ibv_query_qp(qp, &attr, IBV_QP_STATE, &(struct ibv_qp_init_attr){0});
}

static void post(struct ibv_qp *qp, enum ibv_wr_opcode opcode, struct ibv_mw *window) {
    int atomic = opcode == IBV_WR_ATOMIC_CMP_AND_SWP || opcode == IBV_WR_ATOMIC_FETCH_AND_ADD;
    struct ibv_sge sges[] = {{(uintptr_t)buffer, 8, mr->lkey}, {(uintptr_t)buffer + 64, 900, mr->lkey}};
    struct ibv_recv_wr *bad_receive,
        receive = {.sg_list = &(struct ibv_sge){(uintptr_t)buffer, 4096, mr->lkey}, .num_sge = 1};
    qp->srq ? ibv_post_srq_recv(qp->srq, &receive, &bad_receive) : ibv_post_recv(qp, &receive, &bad_receive);
    struct ibv_send_wr *bad, send = {.sg_list = sges,
                                     .num_sge = 2 - atomic,
                                     .opcode = opcode,
                                     .send_flags = IBV_SEND_SIGNALED,
                                     .wr.rdma = {(uintptr_t)buffer, mr->rkey}};
    if (qp->qp_type == IBV_QPT_UD) {
        send.wr.ud.ah = ah;
        send.wr.ud.remote_qpn = qp->qp_num;
        send.wr.ud.remote_qkey = 0;
    } else if (atomic) {
        send.wr.atomic.rkey = mr->rkey;
    } else if (opcode > IBV_WR_ATOMIC_FETCH_AND_ADD && window) {
        send.invalidate_rkey = send.bind_mw.rkey = ibv_inc_rkey(window->rkey);
        send.bind_mw.mw = window;
        send.bind_mw.bind_info = (struct ibv_mw_bind_info){mr, (uintptr_t)buffer, 4096, IBV_ACCESS_REMOTE_WRITE};
    }
    ibv_req_notify_cq(cq, 0);
    ibv_post_send(qp, &send, &bad);
    ibv_poll_cq(cq, 4, (struct ibv_wc[4]){0});
}

static void use_qp(enum ibv_qp_type type, struct ibv_srq *srq) {
    static const enum ibv_wr_opcode opcodes[] = {IBV_WR_SEND,
                                                 IBV_WR_SEND_WITH_IMM,
                                                 IBV_WR_RDMA_WRITE,
                                                 IBV_WR_RDMA_WRITE_WITH_IMM,
                                                 IBV_WR_BIND_MW,
                                                 IBV_WR_LOCAL_INV,
                                                 IBV_WR_RDMA_READ,
                                                 IBV_WR_ATOMIC_CMP_AND_SWP,
                                                 IBV_WR_ATOMIC_FETCH_AND_ADD,
                                                 IBV_WR_BIND_MW,
                                                 IBV_WR_SEND_WITH_INV};
    struct ibv_qp *qp =
        ibv_create_qp(pd, &(struct ibv_qp_init_attr){
                              .send_cq = cq, .recv_cq = cq, .srq = srq, .cap = {4, 16, 2, 2, 32}, .qp_type = type});
    if (!qp)
        return;
    struct ibv_mw *window = ibv_alloc_mw(pd, IBV_MW_TYPE_2);
    union ibv_gid group = {.raw = {0xff, 0x12, [15] = 1}};
    connect_to_itself(qp);
    ibv_attach_mcast(qp, &group, 0xc001);
    /* The first of each kind waits for the device, and later ones may not. */
    for (int i = 0, kinds = type == IBV_QPT_RC ? 11 : type == IBV_QPT_UC ? 6 : 2; i < 2 * kinds; i++)
        post(qp, opcodes[i % kinds], window);
    ibv_detach_mcast(qp, &group, 0xc001);
    ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_SQD}, IBV_QP_STATE);
    ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_ERR}, IBV_QP_STATE);
    ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_RESET}, IBV_QP_STATE);
    if (window)
        ibv_dealloc_mw(window);
    ibv_destroy_qp(qp);
}

int main(void) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    struct ibv_port_attr port = {0};
    ibv_query_device_ex(context, NULL, &(struct ibv_device_attr_ex){0});
    ibv_query_port(context, 1, &port);
    ibv_query_gid(context, 1, 0, &address.grh.dgid);
    ibv_query_gid_table(context, (struct ibv_gid_entry[8]){0}, 8, 0);
    address.dlid = port.lid;
    pd = ibv_alloc_pd(context);
    mr = ibv_reg_mr(pd, buffer, sizeof buffer, ACCESS | IBV_ACCESS_REMOTE_ATOMIC);
    cq = ibv_create_cq(context, 16, NULL, ibv_create_comp_channel(context), 0);
    ah = ibv_create_ah(pd, &address);
    struct ibv_srq *srq = ibv_create_srq(pd, &(struct ibv_srq_init_attr){.attr = {16, 2, 0}});
    use_qp(IBV_QPT_RC, NULL);
    use_qp(IBV_QPT_UC, NULL);
    ibv_resize_cq(cq, 100);
    use_qp(IBV_QPT_UD, NULL);
    if (srq) {
        ibv_modify_srq(srq, &(struct ibv_srq_attr){.srq_limit = 2}, IBV_SRQ_LIMIT);
        ibv_query_srq(srq, &(struct ibv_srq_attr){0});
        use_qp(IBV_QPT_RC, srq);
        ibv_destroy_srq(srq);
    }
    struct ibv_mr *paged = ibv_reg_mr(pd, buffer, sizeof buffer, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_ON_DEMAND);
    if (paged)
        ibv_advise_mr(pd, IBV_ADVISE_MR_ADVICE_PREFETCH, 0, &(struct ibv_sge){(uintptr_t)buffer, 64, paged->lkey}, 1);
    if (ah)
        ibv_destroy_ah(ah);
    ibv_destroy_cq(cq);
    ibv_dereg_mr(mr);
    ibv_dealloc_pd(pd);
    return ibv_close_device(context);
}
