/* Prints each adapter's node type and transport, as libibverbs numbers them. */
#include <infiniband/verbs.h>
#include <stdio.h>

int main(void) {
    struct ibv_device **devices = ibv_get_device_list(NULL);
    if (!devices) {
        perror("ibv_get_device_list");
        return 1;
    }
    for (struct ibv_device **device = devices; *device; device++)
        printf("%d %d\n", (*device)->node_type, (*device)->transport_type);
    ibv_free_device_list(devices);
    return 0;
}
