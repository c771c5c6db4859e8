/* When a thread that posts or polls gives up its CPU. */
#pragma once

#include "rpc.h"

/* Call after each poll, with whether it found anything. Returns false once nothing can ever come. */
bool polled(bool found);

/* Posts a call. The server gets the CPU for it now, or with the next ones if more are likely to follow. */
long post_soon(struct rpc_post call);

/* Call before the thread tells another program anything, so that the word does not overtake what it has posted. */
void finish_posting(void);
