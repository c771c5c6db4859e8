/* What libugni needs from the shim. The number in the names is the version of all that it and the server share. */
#pragma once

#include "rpc.h"

enum { UGNI_FIRST_OP = 192, UGNI_LAST_OP = 255 };

/* As rpc(), for uGNI's ops alone. The first op is answered with a descriptor, which the caller closes. */
EXPORT long fauxbric_ugni_2(struct rpc *call);

/* As polled(). */
EXPORT bool fauxbric_ugni_polled_2(bool found);
