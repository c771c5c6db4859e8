/* ugni_pair CASE: two processes, here and on node2 or $PEER, that set up uGNI as Open MPI does and then play one case.
 */
#include <dlfcn.h>
#include <gni_pub.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define GIVES(code, call) gives(__LINE__, GNI_RC_##code, call)
#define OK(call) GIVES(SUCCESS, call)

enum { BYTES = 16384, CREDITS = 4, SENT_ENTRIES = 256, ARRIVED_ENTRIES = 8, MOST_TRIES = 16 };

struct card {
    uint32_t address, instance;
    gni_smsg_attr_t mailbox;
    uint64_t data;
};

static bool leads;
static int wire;
static uint8_t ptag;
static uint32_t cookie;
static gni_cdm_handle_t cdm;
static gni_nic_handle_t nic;
static gni_cq_handle_t sent, arrived;
static gni_ep_handle_t ep;
static struct card own, peer;
static _Alignas(4096) uint64_t memory[BYTES / 8];
static uint64_t *const data = memory + BYTES / 16;
static unsigned codes_seen;

static void gives(int line, gni_return_t expected, gni_return_t found) {
    if (found != expected) {
        fprintf(stderr, "line %d: %s, not %s\n", line, gni_err_str[found], gni_err_str[expected]);
        exit(1);
    }
    codes_seen |= 1u << found;
}

/* Stands for the launcher's exchange of addresses, and with nothing to say for its barrier. */
static void swap(const void *ours, void *theirs, size_t bytes) {
    CHECK(write(wire, ours, bytes) == (ssize_t)bytes && read(wire, theirs, bytes) == (ssize_t)bytes);
}

static void barrier(void) {
    swap("", (char[1]){0}, 1);
}

static void attach(uint32_t modes) {
    own.instance = (uint32_t)getpid() << 8;
    OK(GNI_CdmCreate(own.instance, ptag, cookie, modes | GNI_CDM_MODE_FORK_FULLCOPY, &cdm));
    OK(GNI_CdmAttach(cdm, 0, &own.address, &nic));
    OK(GNI_CqCreate(nic, SENT_ENTRIES, 0, GNI_CQ_BLOCKING, NULL, NULL, &sent));
    OK(GNI_CqCreate(nic, ARRIVED_ENTRIES, 0, GNI_CQ_BLOCKING, NULL, NULL, &arrived));
    own.mailbox = (gni_smsg_attr_t){.msg_type = GNI_SMSG_TYPE_MBOX_AUTO_RETRANSMIT,
                                    .msg_buffer = memory,
                                    .mbox_maxcredit = CREDITS,
                                    .msg_maxsize = 256};
    OK(GNI_SmsgBufferSizeNeeded(&own.mailbox, &own.mailbox.buff_size));
    OK(GNI_MemRegister(nic, (uintptr_t)memory, BYTES, arrived, GNI_MEM_READWRITE, -1, &own.mailbox.mem_hndl));
    own.data = (uintptr_t)data;
    swap(&own, &peer, sizeof own);
    CHECK(peer.address != own.address);
    OK(GNI_EpCreate(nic, sent, &ep));
}

/* The leader calls and the other listens with a wildcard. The mailboxes that count are those in the datagrams. */
static void connect_by_datagram(void) {
    gni_ep_handle_t poster = ep;
    gni_smsg_attr_t theirs;
    gni_post_state_t state;
    uint32_t address, instance;
    uint64_t id;
    OK(leads ? GNI_EpBind(ep, peer.address, peer.instance) : GNI_EpCreate(nic, NULL, &poster));
    OK(GNI_EpPostDataWId(poster, &own.mailbox, sizeof own.mailbox, &theirs, sizeof theirs, 42));
    OK(GNI_PostdataProbeWaitById(nic, -1, &id));
    OK(GNI_EpPostDataWaitById(poster, id, -1, &state, &address, &instance));
    CHECK(id == 42 && state == GNI_POST_COMPLETED && address == peer.address && instance == peer.instance);
    if (!leads)
        OK(GNI_EpBind(ep, address, instance));
    OK(GNI_SmsgInit(ep, &own.mailbox, &theirs));
    barrier();
}

static gni_post_descriptor_t describe(gni_post_type_t type, uint64_t bytes) {
    return (gni_post_descriptor_t){.type = type,
                                   .cq_mode = GNI_CQMODE_GLOBAL_EVENT,
                                   .local_addr = own.data,
                                   .local_mem_hndl = own.mailbox.mem_hndl,
                                   .remote_addr = peer.data,
                                   .remote_mem_hndl = peer.mailbox.mem_hndl,
                                   .length = bytes};
}

static gni_return_t finish(gni_post_descriptor_t *post, uint32_t *recoverable) {
    gni_cq_entry_t entry;
    gni_post_descriptor_t *done;
    OK(GNI_PostFma(ep, post));
    gni_return_t result = GNI_CqWaitEvent(sent, -1, &entry);
    CHECK(GNI_GetCompleted(sent, entry, &done) == result && done == post && GNI_CQ_STATUS_OK(entry) == !result);
    OK(GNI_CqErrorRecoverable(entry, recoverable));
    return result;
}

static void retry(void) {
    if (leads) {
        gni_post_descriptor_t put = describe(GNI_POST_FMA_PUT, 8);
        data[0] = 1234;
        uint32_t tries = 0, recoverable = 1;
        gni_return_t result = GNI_RC_TRANSACTION_ERROR;
        for (; result && recoverable && tries < MOST_TRIES; tries++)
            result = finish(&put, &recoverable);
        printf("%s after %u\n", gni_err_str[result], tries);
        fflush(stdout);
    }
    barrier();
    if (!leads)
        printf("arrived %lu\n", data[0]);
}

/* The two are in different jobs, and each knows the other's address and handle. */
static void isolation(void) {
    gni_post_state_t state;
    uint32_t recoverable, word;
    char answer[8];
    OK(GNI_EpBind(ep, peer.address, peer.instance));
    OK(GNI_EpPostDataWId(ep, "hello", 6, answer, sizeof answer, 1));
    data[0] = leads;
    barrier();
    gni_post_descriptor_t put = describe(GNI_POST_FMA_PUT, 8);
    GIVES(TRANSACTION_ERROR, finish(&put, &recoverable));
    barrier();
    OK(GNI_EpPostDataTestById(ep, 1, &state, &word, &word));
    CHECK(!recoverable && data[0] == leads && state == GNI_POST_PENDING);
}

static gni_return_t send_number(uint32_t number) {
    return GNI_SmsgSendWTag(ep, &number, sizeof number, NULL, 0, number, 1);
}

static void receive_number(uint32_t number) {
    void *message;
    uint8_t tag = GNI_SMSG_ANY_TAG;
    gni_return_t result;
    while ((result = GNI_SmsgGetNextWTag(ep, &message, &tag)) == GNI_RC_NOT_DONE)
        continue;
    OK(result);
    CHECK(tag == 1 && *(uint32_t *)message == number);
    OK(GNI_SmsgRelease(ep));
}

static void credits(void) {
    for (uint32_t i = 0; leads && i < CREDITS; i++)
        OK(send_number(i));
    if (leads)
        GIVES(NOT_DONE, send_number(CREDITS));
    barrier();
    if (!leads)
        receive_number(0);
    barrier();
    if (leads) {
        uint32_t stalls;
        OK(send_number(CREDITS));
        GIVES(NOT_DONE, send_number(CREDITS + 1));
        OK(GNI_GetNicStat(nic, GNI_STAT_SMSG_MBOX_CREDITS_STALL, &stalls));
        CHECK(stalls == 2);
    }
    barrier();
    for (uint32_t i = 1; !leads && i <= CREDITS; i++)
        receive_number(i);
}

/* Events are lost, and messages are not. */
static void overrun(void) {
    gni_cq_entry_t entry;
    for (uint32_t i = 0; i < 3 * ARRIVED_ENTRIES; i++) {
        if (leads)
            OK(send_number(i));
        else
            receive_number(i);
        barrier();
    }
    if (leads)
        return;
    for (int i = 0; i < ARRIVED_ENTRIES; i++)
        OK(GNI_CqGetEvent(arrived, &entry));
    GIVES(ERROR_RESOURCE, GNI_CqGetEvent(arrived, &entry));
    CHECK(GNI_CQ_OVERRUN(entry));
    GIVES(NOT_DONE, GNI_CqGetEvent(arrived, &entry));
}

/* Stands between libugni and the shim. */
static _Atomic unsigned server_calls;
long fauxbric_ugni_2(void *call) {
    server_calls++;
    return ((long (*)(void *))dlsym(RTLD_NEXT, "fauxbric_ugni_2"))(call);
}

static gni_cq_entry_t await_event(gni_cq_handle_t cq) {
    gni_cq_entry_t entry;
    gni_return_t result;
    while ((result = GNI_CqGetEvent(cq, &entry)) == GNI_RC_NOT_DONE)
        continue;
    OK(result);
    return entry;
}

/* A message soon costs only its send. A poll that meets the server at work makes a call too. */
static void calls(void) {
    enum { MESSAGES = 500 };
    unsigned before = server_calls;
    for (uint32_t i = 0; i < 2 * MESSAGES; i++) {
        if (i % 2 == leads) {
            OK(send_number(i));
            CHECK(GNI_CQ_GET_MSG_ID(await_event(sent)) == i);
        } else {
            await_event(arrived);
            receive_number(i);
        }
    }
    CHECK(server_calls - before >= MESSAGES && server_calls - before < 2 * MESSAGES);
    GIVES(NOT_DONE, GNI_SmsgRelease(ep));
}

enum { CONTESTED_EVENTS = 3000 };
static _Atomic unsigned times_read[CONTESTED_EVENTS], events_read;

static void *read_events(void *unused) {
    for (gni_cq_entry_t entry; events_read < CONTESTED_EVENTS;) {
        if (GNI_CqGetEvent(sent, &entry) == GNI_RC_SUCCESS) {
            CHECK(!times_read[GNI_CQ_GET_MSG_ID(entry)]++);
            events_read++;
        }
    }
    return unused;
}

/* Threads share one CQ, while enough endpoints come and go to take over the place where its answers stand ready. */
static void contest(void) {
    pthread_t readers[2];
    for (int i = 0; leads && i < 2; i++)
        CHECK(!pthread_create(&readers[i], NULL, read_events, NULL));
    for (uint32_t i = 0; i < CONTESTED_EVENTS; i++) {
        for (int others = 0; others < 2; others++) {
            gni_ep_handle_t other;
            OK(GNI_EpCreate(nic, NULL, &other));
            OK(GNI_EpDestroy(other));
        }
        if (!leads)
            receive_number(i);
        while (leads && send_number(i) == GNI_RC_NOT_DONE)
            continue;
    }
    for (int i = 0; leads && i < 2; i++)
        CHECK(!pthread_join(readers[i], NULL));
}

static void misalignment(void) {
    for (int which = 0; leads && which < 3; which++) {
        gni_post_descriptor_t get = describe(GNI_POST_FMA_GET, 8);
        *(uint64_t *[]){&get.remote_addr, &get.length, &get.local_addr}[which] += 1;
        puts(gni_err_str[GNI_PostFma(ep, &get)]);
    }
}

/* Every put of a burst goes to the same word, so the last to land stays. */
static void reordering(void) {
    enum { BURSTS = 8, BURST = 128 };
    static gni_post_descriptor_t posts[BURST];
    for (int in_order = 0; in_order < 2; in_order++) {
        int overtaken = 0, stale = 0;
        for (int burst = 0; burst < BURSTS; burst++) {
            for (uint64_t i = 0; leads && i < BURST; i++) {
                posts[i] = describe(GNI_POST_FMA_PUT, 8);
                posts[i].dlvr_mode = in_order ? GNI_DLVMODE_IN_ORDER : GNI_DLVMODE_PERFORMANCE;
                data[0] = i;
                OK(GNI_PostFma(ep, &posts[i]));
            }
            for (int i = 0; leads && i < BURST; i++) {
                gni_cq_entry_t entry;
                gni_post_descriptor_t *done;
                OK(GNI_CqWaitEvent(sent, -1, &entry));
                OK(GNI_GetCompleted(sent, entry, &done));
                overtaken += done != &posts[i];
            }
            barrier();
            stale += data[0] != BURST - 1;
            barrier();
        }
        CHECK(((leads ? overtaken : stale) == 0) == in_order);
    }
}

static void codes(void) {
    gni_cq_entry_t entry;
    gni_cdm_handle_t forged;
    gni_nic_handle_t other;
    gni_mem_handle_t handle;
    gni_post_descriptor_t *done, post = describe(GNI_POST_FMA_GET, 7);
    uint32_t word;
    GIVES(NOT_DONE, GNI_CqGetEvent(sent, &entry));
    GIVES(INVALID_PARAM, GNI_CqGetEvent((gni_cq_handle_t)ep, &entry));
    GIVES(ERROR_RESOURCE, GNI_CqDestroy(sent));
    GIVES(TIMEOUT, GNI_CqWaitEvent(sent, 1, &entry));
    OK(GNI_CdmCreate(1, ptag, cookie + 0x10000, 0, &forged));
    GIVES(PERMISSION_ERROR, GNI_CdmAttach(forged, 0, &word, &other));
    void *page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    GIVES(PERMISSION_ERROR, GNI_MemRegister(nic, (uintptr_t)page, 1, NULL, GNI_MEM_READWRITE, -1, &handle));
    GIVES(DESCRIPTOR_ERROR, GNI_GetCompleted(sent, 0, &done));
    GIVES(ALIGNMENT_ERROR, GNI_PostFma(ep, &post));
    GIVES(INVALID_STATE, GNI_CdmAttach(cdm, 0, &word, &other));
    GIVES(NO_MATCH, GNI_CdmGetNicAddress(1, &word, &word));
    GIVES(SIZE_ERROR, GNI_EpPostDataWId(ep, memory, GNI_DATAGRAM_MAXSIZE + 1, NULL, 0, 1));
    post = describe(GNI_POST_FMA_PUT, 8);
    post.remote_addr += BYTES;
    GIVES(TRANSACTION_ERROR, finish(&post, &word));
    GIVES(ILLEGAL_OP, GNI_CeCreate(nic, &(gni_ce_handle_t){0}));
    GIVES(ERROR_NOMEM, GNI_MemRegister(nic, 0, 1ULL << 39, NULL, GNI_MEM_READWRITE, -1, &handle));
    CHECK(codes_seen == (2u << GNI_RC_ERROR_NOMEM) - 1);
}

static void *wait_for_ever(void *on_cq) {
    if (on_cq)
        GNI_CqVectorMonitor(&sent, 1, -1, &(uint32_t){0});
    else
        GNI_PostdataProbeWaitById(nic, -1, &(uint64_t){0});
    return NULL;
}

static void cancellation(void) {
    for (int i = 0; i < 20; i++) {
        pthread_t thread;
        void *result;
        CHECK(!pthread_create(&thread, NULL, wait_for_ever, i % 2 ? sent : NULL));
        usleep(100 * (unsigned)i);
        CHECK(!pthread_cancel(thread) && !pthread_join(thread, &result) && result == PTHREAD_CANCELED);
    }
    credits();
}

/* Without GNI_CDM_MODE_ERR_NO_KILL, the one that follows is killed for its bad address. */
static void killing(void) {
    gni_post_descriptor_t put = describe(GNI_POST_FMA_PUT, 8);
    uint32_t recoverable;
    int status;
    if (!leads) {
        put.remote_addr += BYTES;
        finish(&put, &recoverable);
        pause();
    }
    CHECK(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    GIVES(TRANSACTION_ERROR, finish(&put, &recoverable));
    exit(0);
}

static const struct {
    const char *name;
    void (*play)(void);
} cases[] = {{"retry", retry},
             {"isolation", isolation},
             {"credits", credits},
             {"overrun", overrun},
             {"misalignment", misalignment},
             {"reordering", reordering},
             {"codes", codes},
             {"cancellation", cancellation},
             {"killing", killing},
             {"calls", calls},
             {"contest", contest}};

static void start_follower(char **argv) {
    int ends[2];
    CHECK(!socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends));
    if (!fork()) {
        setenv("FAUXBRIC_NODE", getenv("PEER") ? getenv("PEER") : "node2", 1);
        close(ends[0]);
        dup2(ends[1], STDIN_FILENO);
        execlp(argv[0], argv[0], argv[1], "follows", NULL);
        _exit(1);
    }
    close(ends[1]);
    wire = ends[0];
}

int main(int argc, char **argv) {
    void (*play)(void) = NULL;
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++)
        play = strcmp(argv[1], cases[i].name) ? play : cases[i].play;
    CHECK(play && getenv("PMI_GNI_PTAG") && getenv("PMI_GNI_COOKIE"));
    leads = argc == 2;
    if (leads)
        start_follower(argv);
    bool stranger = play == isolation && !leads;
    ptag = (uint8_t)(atoi(getenv("PMI_GNI_PTAG")) + stranger);
    cookie = (uint32_t)strtoul(getenv("PMI_GNI_COOKIE"), NULL, 10) + (stranger << 16);
    attach(play == killing && !leads ? 0 : GNI_CDM_MODE_ERR_NO_KILL);
    if (play != isolation)
        connect_by_datagram();
    play();
    barrier();
    OK(GNI_EpDestroy(ep));
    OK(GNI_CdmDestroy(cdm));
    int status = 0;
    CHECK(!leads || wait(&status) > 0);
    return status != 0;
}
