/* waiting poll|events: prints its parent's id, and waits for a completion that never comes. */
#include <infiniband/verbs.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    struct ibv_context *context = ibv_open_device(ibv_get_device_list(NULL)[0]);
    struct ibv_comp_channel *channel = ibv_create_comp_channel(context);
    struct ibv_cq *cq = ibv_create_cq(context, 4, NULL, channel, 0);
    printf("%d\n", getppid());
    fflush(stdout);
    int result = 0;
    while (result == 0)
        result = strcmp(argv[argc - 1], "poll") ? ibv_get_cq_event(channel, &cq, &(void *){NULL})
                                                : ibv_poll_cq(cq, 1, &(struct ibv_wc){0});
    puts(result < 0 ? "failed" : "completed");
    return 0;
}
