/* ALPS and PMI: what a launcher tells a program about its job. */
#include "client.h"

#include <alps/alps.h>
#include <pmi.h>
#include <pthread.h>
#include <string.h>

enum { JOB_APID, JOB_PTAG, JOB_COOKIE, JOB_NIC_ADDRESS };

static pthread_mutex_t conversation = PTHREAD_MUTEX_INITIALIZER;
static int response_status = ALPS_APP_LLI_ALPS_STAT_FAIL;
static size_t response_bytes;
static union {
    uint64_t apid;
    alpsAppLLIGni_t credentials;
} response;

int alps_app_lli_lock(void) {
    return pthread_mutex_lock(&conversation);
}

int alps_app_lli_unlock(void) {
    return pthread_mutex_unlock(&conversation);
}

int alps_app_lli_put_request(int request, const void *body, size_t bytes) {
    (void)body;
    (void)bytes;
    struct rpc job = {.op = OP_JOB};
    bool answered = ask(&job) == GNI_RC_SUCCESS;
    response_bytes = 0;
    if (answered && request == ALPS_APP_LLI_ALPS_REQ_APID) {
        response.apid = job.args[JOB_APID];
        response_bytes = sizeof response.apid;
    } else if (answered && request == ALPS_APP_LLI_ALPS_REQ_GNI) {
        response.credentials = (alpsAppLLIGni_t){.count = 1,
                                                 .u.first = {.local_addr = (uint32_t)job.args[JOB_NIC_ADDRESS],
                                                             .cookie = (uint32_t)job.args[JOB_COOKIE],
                                                             .ptag = (uint32_t)job.args[JOB_PTAG]}};
        response_bytes = sizeof response.credentials;
    }
    response_status = response_bytes ? ALPS_APP_LLI_ALPS_STAT_OK : ALPS_APP_LLI_ALPS_STAT_FAIL;
    return response_status;
}

int alps_app_lli_get_response(int *status, size_t *bytes) {
    *status = response_status;
    *bytes = response_bytes;
    return ALPS_APP_LLI_ALPS_STAT_OK;
}

int alps_app_lli_get_response_bytes(void *body, size_t bytes) {
    if (bytes > response_bytes)
        return ALPS_APP_LLI_ALPS_STAT_FAIL;
    memcpy(body, &response, bytes);
    return ALPS_APP_LLI_ALPS_STAT_OK;
}

/* A run places no ranks, so each process is rank 0 and alone on its node. */
int alps_get_placement_info(uint64_t apid, alpsAppLayout_t *layout, int **placement, int **target_nids,
                            int **target_pes, int **target_lengths, struct in_addr **target_ips, int **start_pes,
                            int **total_pes, int **node_pes, int **pe_cpus) {
    struct rpc job = {.op = OP_JOB};
    if (ask(&job) || job.args[JOB_APID] != apid)
        return -1;
    *layout = (alpsAppLayout_t){.numPesHere = 1, .firstPe = 0};
    int **lists[] = {placement, target_nids, target_pes, target_lengths, start_pes, total_pes, node_pes, pe_cpus};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (lists[i])
            *lists[i] = NULL;
    if (target_ips)
        *target_ips = NULL;
    return 1;
}

int PMI_Init(int *spawned) {
    *spawned = 0;
    return ASK(OP_JOB, 0) ? PMI_FAIL : PMI_SUCCESS;
}

int PMI_Finalize(void) {
    return PMI_SUCCESS;
}
