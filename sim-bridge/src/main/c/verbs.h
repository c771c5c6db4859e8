/* The operations of the rxe provider that the shim wraps. */
#pragma once

#include "shim.h"

/* If this thread is posting sends and fd is their context's, rings the doorbell in place of the provider's write. */
bool verbs_doorbell(int fd, long *result);

/* Wraps the context that this thread is opening, once libibverbs has filled in all of its operations. */
void verbs_adopt_context(void);
