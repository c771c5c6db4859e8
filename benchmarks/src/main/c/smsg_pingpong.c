/* Run on both nodes of a Cray pair: prints the microseconds that a short message of 8 bytes takes one way. */
#include <gni_pub.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define OK(call) ((call) == GNI_RC_SUCCESS ? (void)0 : (fprintf(stderr, "%s failed\n", #call), exit(1)))

enum { ROUNDS = 200000, CREDITS = 8 };

static _Alignas(4096) char memory[4096];
static gni_cq_handle_t sent, arrived;
static gni_ep_handle_t ep;

static void await_event(gni_cq_handle_t cq) {
    gni_cq_entry_t entry;
    gni_return_t result;
    while ((result = GNI_CqGetEvent(cq, &entry)) == GNI_RC_NOT_DONE)
        continue;
    OK(result);
}

static void send_one(void) {
    OK(GNI_SmsgSendWTag(ep, &(uint64_t){0}, sizeof(uint64_t), NULL, 0, 0, 0));
    await_event(sent);
}

static void receive_one(void) {
    await_event(arrived);
    OK(GNI_SmsgGetNextWTag(ep, &(void *){NULL}, &(uint8_t){GNI_SMSG_ANY_TAG}));
    OK(GNI_SmsgRelease(ep));
}

/* Returns this node's address, 0 or 1. */
static uint32_t connect_nodes(void) {
    gni_cdm_handle_t cdm;
    gni_nic_handle_t nic;
    gni_post_state_t state;
    uint32_t address, unused;
    gni_smsg_attr_t theirs, own = {.msg_type = GNI_SMSG_TYPE_MBOX_AUTO_RETRANSMIT,
                                   .msg_buffer = memory,
                                   .buff_size = sizeof memory,
                                   .mbox_maxcredit = CREDITS,
                                   .msg_maxsize = 64};
    OK(GNI_CdmCreate(1, atoi(getenv("PMI_GNI_PTAG")), atoi(getenv("PMI_GNI_COOKIE")), 0, &cdm));
    OK(GNI_CdmAttach(cdm, 0, &address, &nic));
    OK(GNI_CqCreate(nic, CREDITS, 0, GNI_CQ_NOBLOCK, NULL, NULL, &sent));
    OK(GNI_CqCreate(nic, CREDITS, 0, GNI_CQ_NOBLOCK, NULL, NULL, &arrived));
    OK(GNI_MemRegister(nic, (uintptr_t)memory, sizeof memory, arrived, GNI_MEM_READWRITE, -1, &own.mem_hndl));
    OK(GNI_EpCreate(nic, sent, &ep));
    OK(GNI_EpBind(ep, !address, 1));
    OK(GNI_EpPostDataWId(ep, &own, sizeof own, &theirs, sizeof theirs, 1));
    OK(GNI_EpPostDataWaitById(ep, 1, -1, &state, &unused, &unused));
    OK(GNI_SmsgInit(ep, &own, &theirs));
    return address;
}

static double play(int follows) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int turn = follows; turn < 2 * ROUNDS + follows; turn++)
        turn % 2 ? receive_one() : send_one();
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3) / (2 * ROUNDS);
}

int main(void) {
    int follows = (int)connect_nodes();
    play(follows); /* Until the server's code is compiled. */
    printf("%.2f\n", play(follows));
    return 0;
}
