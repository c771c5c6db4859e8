/* Moves checked bytes between node1 and node2 through UCP: tagged messages, then puts and gets. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <ucp/api/ucp.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { MOST_BYTES = 1 << 20, CARD_BYTES = 1024 };

static int wire;
static ucp_worker_h worker;
static unsigned char ours[MOST_BYTES], exposed[MOST_BYTES];
static const ucp_request_param_t plain;

/* Keeps the worker going, since the peer may need an answer from it first. */
static void swap(const void *sent, size_t bytes, void *received, size_t capacity) {
    CHECK(write(wire, sent, bytes) == (ssize_t)bytes);
    ssize_t length;
    while ((length = recv(wire, received, capacity, MSG_DONTWAIT)) < 0)
        ucp_worker_progress(worker);
    CHECK(length > 0);
}

static void barrier(void) {
    swap("", 1, (char[1]){0}, 1);
}

static void finish(ucs_status_ptr_t request) {
    CHECK(!UCS_PTR_IS_ERR(request));
    if (request) {
        while (ucp_request_check_status(request) == UCS_INPROGRESS)
            ucp_worker_progress(worker);
        CHECK(ucp_request_check_status(request) == UCS_OK);
        ucp_request_free(request);
    }
}

static unsigned char pattern(size_t i, size_t salt) {
    return (unsigned char)(i * 31 + (i >> 8) + salt);
}

static void fill(size_t bytes, size_t salt) {
    for (size_t i = 0; i < bytes; i++)
        ours[i] = pattern(i, salt);
}

static void verify(const unsigned char *memory, size_t bytes, size_t salt) {
    for (size_t i = 0; i < bytes; i++)
        CHECK(memory[i] == pattern(i, salt));
}

int main(int argc, char **argv) {
    bool leads = argc == 1;
    if (leads) {
        int ends[2];
        CHECK(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends));
        if (!fork()) {
            dup2(ends[1], STDIN_FILENO);
            _exit(execlp("env", "env", "FAUXBRIC_NODE=node2", argv[0], "follows", NULL));
        }
        close(ends[1]);
        wire = ends[0];
    }
    ucp_context_h context;
    CHECK(!ucp_init(
        &(ucp_params_t){.field_mask = UCP_PARAM_FIELD_FEATURES, .features = UCP_FEATURE_TAG | UCP_FEATURE_RMA}, NULL,
        &context));
    CHECK(!ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker));

    ucp_address_t *address;
    ucp_ep_h ep;
    size_t bytes;
    char card[CARD_BYTES];
    CHECK(!ucp_worker_get_address(worker, &address, &bytes));
    swap(address, bytes, card, sizeof card);
    CHECK(!ucp_ep_create(
        worker, &(ucp_ep_params_t){.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS, .address = (void *)card}, &ep));

    ucp_mem_h region;
    ucp_rkey_h key;
    void *packed;
    uintptr_t target;
    ucp_mem_map_params_t range = {.field_mask = UCP_MEM_MAP_PARAM_FIELD_ADDRESS | UCP_MEM_MAP_PARAM_FIELD_LENGTH,
                                  .address = exposed,
                                  .length = MOST_BYTES};
    CHECK(!ucp_mem_map(context, &range, &region) && !ucp_rkey_pack(context, region, &packed, &bytes));
    swap(packed, bytes, card, sizeof card);
    CHECK(!ucp_ep_rkey_unpack(ep, card, &key));
    swap(&(uintptr_t){(uintptr_t)exposed}, sizeof target, &target, sizeof target);

    for (bytes = 4; bytes <= MOST_BYTES; bytes *= 4) {
        fill(bytes, bytes / 4 + leads);
        ucs_status_ptr_t receive = ucp_tag_recv_nbx(worker, exposed, bytes, 1, ~0UL, &plain);
        finish(ucp_tag_send_nbx(ep, ours, bytes, 1, &plain));
        finish(receive);
        verify(exposed, bytes, bytes / 4 + !leads);
        barrier();
        fill(bytes, 7 + leads);
        finish(ucp_put_nbx(ep, ours, bytes, target, key, &plain));
        finish(ucp_ep_flush_nbx(ep, &plain));
        barrier();
        verify(exposed, bytes, 7 + !leads);
        memset(ours, 0, bytes);
        finish(ucp_get_nbx(ep, ours, bytes, target, key, &plain));
        verify(ours, bytes, 7 + leads);
        barrier();
    }
    int status = 0;
    CHECK(!leads || (wait(&status) > 0 && !status && puts("verified") >= 0));
}
