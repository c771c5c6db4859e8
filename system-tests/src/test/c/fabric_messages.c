/* Messages over a connected endpoint of libfabric's verbs provider. See messages.h. */
#include "messages.h"

#include <rdma/fabric.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#define MUST(call) must(#call, (call))

static struct fid_eq *eq;
static struct fid_cq *cq;

static void must(const char *call, long result) {
    if (result < 0)
        report(call, fi_strerror((int)-result));
}

static struct fi_info *await_event(uint32_t wanted) {
    struct fi_eq_cm_entry entry;
    uint32_t event;
    MUST(fi_eq_sread(eq, &event, &entry, sizeof entry, -1, 0));
    if (event != wanted)
        report("fi_eq_sread", fi_tostr(&event, FI_TYPE_EQ_EVENT));
    return entry.info;
}

static size_t await_completion(void) {
    struct fi_cq_msg_entry entry;
    struct fi_cq_err_entry failure = {0};
    ssize_t count;
    while ((count = fi_cq_read(cq, &entry, 1)) == -FI_EAGAIN)
        usleep(100);
    if (count == -FI_EAVAIL && fi_cq_readerr(cq, &failure, 0) > 0)
        report("completion", fi_cq_strerror(cq, failure.prov_errno, failure.err_data, NULL, 0));
    MUST(count);
    return entry.len;
}

int main(int argc, char **argv) {
    setlinebuf(stdout);
    bool receiving = strcmp(argv[1], "receive") == 0;
    struct fi_info *hints = fi_allocinfo(), *info;
    hints->caps = FI_MSG;
    hints->ep_attr->type = FI_EP_MSG;
    hints->domain_attr->mr_mode = FI_MR_LOCAL | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY;
    hints->fabric_attr->prov_name = strdup("verbs");
    MUST(fi_getinfo(FI_VERSION(1, 10), argv[2], "7471", receiving ? FI_SOURCE : 0, hints, &info));

    struct fid_fabric *fabric;
    MUST(fi_fabric(info->fabric_attr, &fabric, NULL));
    MUST(fi_eq_open(fabric, &(struct fi_eq_attr){.wait_obj = FI_WAIT_UNSPEC}, &eq, NULL));
    if (receiving) {
        struct fid_pep *listener;
        MUST(fi_passive_ep(fabric, info, &listener, NULL));
        MUST(fi_pep_bind(listener, &eq->fid, 0));
        MUST(fi_listen(listener));
        printf("ready %s\n", argv[2]);
        info = await_event(FI_CONNREQ);
    }

    struct fid_domain *domain;
    struct fid_ep *ep;
    struct fid_mr *mr;
    MUST(fi_domain(fabric, info, &domain, NULL));
    MUST(fi_mr_reg(domain, buffer, CAPACITY, FI_SEND | FI_RECV, 0, 0, 0, &mr, NULL));
    MUST(fi_cq_open(domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_MSG}, &cq, NULL));
    MUST(fi_endpoint(domain, info, &ep, NULL));
    MUST(fi_ep_bind(ep, &eq->fid, 0));
    MUST(fi_ep_bind(ep, &cq->fid, FI_SEND | FI_RECV));
    MUST(fi_enable(ep));
    MUST(receiving ? fi_accept(ep, NULL, 0) : fi_connect(ep, info->dest_addr, NULL, 0));
    await_event(FI_CONNECTED);

    for (int message = FIRST_LENGTH; message < argc; message++) {
        size_t length = strtoul(argv[message], NULL, 10);
        if (receiving) {
            MUST(fi_recv(ep, buffer, CAPACITY, fi_mr_desc(mr), 0, NULL));
            check(message, length, await_completion());
        } else {
            fill(message, length);
            MUST(fi_send(ep, buffer, length, fi_mr_desc(mr), 0, NULL));
            await_completion();
        }
    }
    if (receiving)
        puts("intact");
    pause();
}
