/* A libfabric of one provider, "faulty", with the faults that only a real process can have. */
#include <rdma/fabric.h>
#include <rdma/fi_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_BYTES = 48 };

uint32_t fi_version(void) {
    return FI_VERSION(1, 4);
}

/* Only as fi_allocinfo, or for hints that point to nothing. */
struct fi_info *fi_dupinfo(const struct fi_info *old) {
    struct fi_info *info = calloc(1, sizeof *info);
    info->caps = old ? old->caps : 0;
    info->tx_attr = calloc(1, sizeof *info->tx_attr);
    info->rx_attr = calloc(1, sizeof *info->rx_attr);
    info->ep_attr = calloc(1, sizeof *info->ep_attr);
    info->domain_attr = calloc(1, sizeof *info->domain_attr);
    info->fabric_attr = calloc(1, sizeof *info->fabric_attr);
    return info;
}

void fi_freeinfo(struct fi_info *info) {
    free(info->src_addr);
    free(info->dest_addr);
    free(info->fabric_attr->prov_name);
    free(info->tx_attr);
    free(info->rx_attr);
    free(info->ep_attr);
    free(info->domain_attr);
    free(info->fabric_attr);
    free(info);
}

int fi_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags, const struct fi_info *hints,
               struct fi_info **list) {
    (void)version, (void)node, (void)service, (void)flags;
    puts("a line that must not pass for a reply");
    if (hints->caps & FI_ATOMIC) /* crashes on null hints */
        return -FI_ENODATA;      /* and leaves the list as it was */
    while (getenv("FAULTY_HANGS") && hints->ep_attr && hints->ep_attr->type == FI_EP_DGRAM)
        pause();
    if (hints->caps == FI_TAGGED)
        ((struct fi_info *)hints)->caps |= FI_MSG;

    char *source = hints->src_addr ? malloc(NAME_BYTES) : NULL;
    struct fi_info *info = *list = fi_dupinfo(NULL);
    info->fabric_attr->prov_name = strdup("faulty");
    info->addr_format = FI_ADDR_GNI;
    if (source) {
        info->src_addr = memcpy(source, hints->src_addr, hints->src_addrlen > 1024 ? hints->src_addrlen : 16);
        info->src_addrlen = NAME_BYTES;
    }
    info->dest_addr = hints->dest_addr;
    info->dest_addrlen = hints->dest_addrlen;
    return 0;
}
