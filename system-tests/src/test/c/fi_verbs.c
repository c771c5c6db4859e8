/* Prints the domain and endpoint type of each answer that fi_getinfo gives for the verbs provider. */
#include <rdma/fabric.h>
#include <rdma/fi_errno.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    struct fi_info *hints = fi_allocinfo(), *list;
    hints->fabric_attr->prov_name = strdup("verbs");
    hints->mode = ~0ULL;
    hints->domain_attr->mr_mode = ~(FI_MR_BASIC | FI_MR_SCALABLE);
    int result = fi_getinfo(FI_VERSION(1, 9), NULL, NULL, 0, hints, &list);
    fi_freeinfo(hints);
    if (result) {
        puts(fi_strerror(-result));
        return 0;
    }
    for (struct fi_info *info = list; info; info = info->next)
        printf("%s %s %s\n", info->fabric_attr->prov_name, info->domain_attr->name,
               fi_tostr(&info->ep_attr->type, FI_TYPE_EP_TYPE));
    fi_freeinfo(list);
    return 0;
}
