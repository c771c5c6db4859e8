/* Sends seeded random commands to a uverbs file by write and ioctl, scribbles on its queues, and counts the answers. */
#include <errno.h>
#include <infiniband/verbs.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROUNDS = 20000, SCRATCH = 1 << 20, RXE_DRIVER = 14, PAGE = 4096 };

static char *scratch;

/* Mostly small numbers and usable pointers, so that commands get past the first checks. */
static uint64_t word(void) {
    switch (random() % 6) {
    case 0:
        return (uintptr_t)scratch + (uint64_t)(random() % 512) * 8;
    case 1:
        /* Never a mapped address, since the device would rightly write there. */
        return (uint64_t)random() << 32 | (uint64_t)random() | 1ull << 62;
    case 2:
        return 0;
    default:
        return (uint64_t)(random() % 6) << 32 | (uint64_t)(random() % 6);
    }
}

static long random_write(int fd) {
    uint64_t words[32];
    for (size_t i = 0; i < 32; i++)
        words[i] = word();
    size_t length = 8 * (size_t)(1 + random() % 31);
    if (random() % 8) {
        bool extended = length >= 24 && random() % 4 == 0;
        struct ib_uverbs_cmd_hdr header = {(uint32_t)(random() % 42) | (extended ? IB_USER_VERBS_CMD_FLAG_EXTENDED : 0),
                                           (uint16_t)(extended ? (length - 24) / 8 : length / 4),
                                           (uint16_t)(random() % 80)};
        memcpy(words, &header, sizeof header);
        words[2] = extended ? (uint64_t)(random() % 5) << 16 : words[2];
    }
    return write(fd, words, random() % 16 ? length : length - 3);
}

static long random_ioctl(int fd) {
    uint64_t space[64] = {0};
    struct ib_uverbs_ioctl_hdr *header = (void *)space;
    header->object_id = (uint16_t)(random() % 18);
    header->method_id = (uint16_t)(random() % 7);
    header->num_attrs = (uint16_t)(random() % 16);
    header->length = (uint16_t)(sizeof *header + header->num_attrs * sizeof *header->attrs);
    header->driver_id = RXE_DRIVER;
    for (uint16_t i = 0; i < header->num_attrs; i++)
        header->attrs[i] = (struct ib_uverbs_attr){
            .attr_id = random() % 8 ? i : 0x1001, .len = (uint16_t)(random() % 48), .data = word()};
    return ioctl(fd, RDMA_VERBS_IOCTL, header);
}

int main(void) {
    srandom(1);
    scratch = calloc(1, SCRATCH);
    struct ibv_device **devices = ibv_get_device_list(NULL);
    long refused = 0, broken = 0;
    struct ibv_context *context = NULL;
    uint32_t *queues[3] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 200 == 0) {
            /* Fresh objects for the commands to hit: a UD QP that can send, with its three queues. */
            if (context)
                close(context->cmd_fd);
            context = ibv_open_device(devices[0]);
            struct ibv_cq *cq = ibv_create_cq(context, 8, NULL, NULL, 0);
            struct ibv_qp *qp =
                ibv_create_qp(ibv_alloc_pd(context),
                              &(struct ibv_qp_init_attr){
                                  .send_cq = cq, .recv_cq = cq, .cap = {4, 4, 1, 1, 0}, .qp_type = IBV_QPT_UD});
            ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_INIT, .port_num = 1},
                          IBV_QP_STATE | IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_QKEY);
            ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_RTR}, IBV_QP_STATE);
            ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_RTS}, IBV_QP_STATE | IBV_QP_SQ_PSN);
            for (int i = 0; i < 3; i++)
                queues[i] = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, context->cmd_fd, i * PAGE);
        }
        queues[random() % 3][random() % (PAGE / 4)] = (uint32_t)word();
        queues[random() % 3][32 * (1 + random() % 2)] = (uint32_t)word();
        if ((round % 2 ? random_write : random_ioctl)(context->cmd_fd) < 0) {
            refused++;
            /* What the server answers when it has failed itself. */
            broken += errno == EIO;
        }
    }
    printf("%s refused, %ld broke the server\n", refused > ROUNDS / 2 && refused < ROUNDS ? "most" : "too few or all",
           broken);
    return 0;
}
