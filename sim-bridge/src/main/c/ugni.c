#include "ugni.h"
#include "idle.h"

long fauxbric_ugni_2(struct rpc *call) {
    if (!membership() || call->op < UGNI_FIRST_OP || call->op > UGNI_LAST_OP)
        return -ENODEV;
    long result = rpc(call);
    return call->op == UGNI_FIRST_OP && result >= 0 ? rpc_collect((uint64_t)result) : result;
}

bool fauxbric_ugni_polled_2(bool found) {
    return polled(found);
}
