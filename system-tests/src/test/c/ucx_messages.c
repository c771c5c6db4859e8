/* Tagged messages through UCP, with peer failures reported. See messages.h. */
#include "messages.h"

#include <string.h>
#include <ucp/api/ucp.h>
#include <unistd.h>

#define MUST(call) must(#call, (call))

static ucp_worker_h worker;

static void must(const char *call, ucs_status_t status) {
    if (status != UCS_OK)
        report(call, ucs_status_string(status));
}

static void progress(void) {
    if (!ucp_worker_progress(worker))
        usleep(100);
}

static ucs_status_t await(ucs_status_ptr_t request) {
    if (!UCS_PTR_IS_PTR(request))
        return UCS_PTR_STATUS(request);
    ucs_status_t status;
    while ((status = ucp_request_check_status(request)) == UCS_INPROGRESS)
        progress();
    ucp_request_free(request);
    return status;
}

static void peer_failed(void *unused, ucp_ep_h ep, ucs_status_t status) {
    (void)unused, (void)ep;
    must("endpoint", status);
}

static void receive_all(int argc, char **argv) {
    ucp_address_t *address;
    size_t address_length;
    MUST(ucp_worker_get_address(worker, &address, &address_length));
    printf("ready ");
    for (size_t i = 0; i < address_length; i++)
        printf("%02x", ((unsigned char *)address)[i]);
    printf("\n");
    for (int message = FIRST_LENGTH; message < argc; message++) {
        ucp_tag_recv_info_t info;
        ucp_tag_message_h arrived;
        while (!(arrived = ucp_tag_probe_nb(worker, 0, 0, 1, &info)))
            progress();
        MUST(await(ucp_tag_msg_recv_nbx(worker, buffer, CAPACITY, arrived, &(ucp_request_param_t){0})));
        check(message, strtoul(argv[message], NULL, 10), info.length);
    }
    puts("intact");
}

static void send_all(int argc, char **argv) {
    unsigned char address[strlen(argv[2]) / 2];
    for (size_t i = 0; i < sizeof address; i++)
        sscanf(argv[2] + 2 * i, "%2hhx", &address[i]);
    ucp_ep_h ep;
    MUST(ucp_ep_create(worker,
                       &(ucp_ep_params_t){.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS |
                                                        UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE |
                                                        UCP_EP_PARAM_FIELD_ERR_HANDLER,
                                          .address = (ucp_address_t *)address,
                                          .err_mode = UCP_ERR_HANDLING_MODE_PEER,
                                          .err_handler.cb = peer_failed},
                       &ep));
    for (int message = FIRST_LENGTH; message < argc; message++) {
        size_t length = strtoul(argv[message], NULL, 10);
        fill(message, length);
        MUST(await(ucp_tag_send_nbx(ep, buffer, length, 0, &(ucp_request_param_t){0})));
    }
}

int main(int argc, char **argv) {
    setlinebuf(stdout);
    ucp_context_h context;
    MUST(
        ucp_init(&(ucp_params_t){.field_mask = UCP_PARAM_FIELD_FEATURES, .features = UCP_FEATURE_TAG}, NULL, &context));
    MUST(ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker));
    if (strcmp(argv[1], "receive") == 0)
        receive_all(argc, argv);
    else
        send_all(argc, argv);
    for (;;)
        progress();
}
