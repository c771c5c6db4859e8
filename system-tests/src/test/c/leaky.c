/* Closes a device with a protection domain still on it. */
#include <infiniband/verbs.h>

int main(void) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    return !ibv_alloc_pd(context) || ibv_close_device(context);
}
