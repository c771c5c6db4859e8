/* The one function that libugni needs from the shim. */
#pragma once

#include "rpc.h"

enum { UGNI_FIRST_OP = 192, UGNI_LAST_OP = 255 };

/* As rpc(), for uGNI's ops alone. The first op is answered with a descriptor, which the caller closes. */
EXPORT long fauxbric_ugni_1(struct rpc *call);
