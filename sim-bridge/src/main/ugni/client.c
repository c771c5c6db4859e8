#include "client.h"

#include <pthread.h>

/* Null unless the shim is preloaded. */
#pragma weak fauxbric_ugni_2

/* A thread that is cancelled in the middle of a call would leave the server waiting for it. */
long forward(struct rpc *call) {
    if (!fauxbric_ugni_2)
        return -ENODEV;
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    long result = fauxbric_ugni_2(call);
    pthread_setcancelstate(state, NULL);
    return result;
}

gni_return_t ask(struct rpc *call) {
    long result = forward(call);
    return result == -EFAULT || result == -EMSGSIZE ? GNI_RC_INVALID_PARAM
           : result < 0                             ? GNI_RC_ERROR_RESOURCE
                                                    : (gni_return_t)result;
}
