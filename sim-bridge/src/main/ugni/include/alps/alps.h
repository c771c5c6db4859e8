/* The ALPS calls that tell a program about its job. The names are those that clients use; the layouts are ours. */
#pragma once

#include <netinet/in.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ALPS_APP_LLI_ALPS_REQ_APID = 1, ALPS_APP_LLI_ALPS_REQ_GNI };
enum { ALPS_APP_LLI_ALPS_STAT_OK, ALPS_APP_LLI_ALPS_STAT_FAIL };

typedef struct {
    uint32_t device_id, local_addr, cookie, ptag;
} alpsAppGni_t;

typedef struct {
    int count;
    union {
        char buf[sizeof(alpsAppGni_t)];
        alpsAppGni_t first;
    } u;
} alpsAppLLIGni_t;

typedef struct {
    int numPesHere, firstPe;
} alpsAppLayout_t;

int alps_app_lli_lock(void);
int alps_app_lli_unlock(void);
int alps_app_lli_put_request(int request, const void *body, size_t bytes);
int alps_app_lli_get_response(int *status, size_t *bytes);
int alps_app_lli_get_response_bytes(void *body, size_t bytes);

/* Returns 1 on success. Only the layout is filled in; each list is set to NULL. */
int alps_get_placement_info(uint64_t apid, alpsAppLayout_t *layout, int **placement, int **target_nids,
                            int **target_pes, int **target_lengths, struct in_addr **target_ips, int **start_pes,
                            int **total_pes, int **node_pes, int **pe_cpus);

#ifdef __cplusplus
}
#endif
