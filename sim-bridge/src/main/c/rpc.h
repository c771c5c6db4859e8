/* Calls to the server. Mailbox.java, Greeting.java and Upcall.java hold the other side of these layouts. */
#pragma once

#include "shim.h"

#define RPC_ARGS 6
#define RPC_DATA_BYTES (256 * 1024 - 128)

struct rpc {
    uint32_t op;
    uint64_t args[RPC_ARGS]; /* the reply replaces them */
    const void *in;          /* at most RPC_DATA_BYTES */
    size_t in_length;
    void *out; /* takes the reply's data, cut to out_capacity */
    size_t out_capacity;
    size_t out_length; /* of the reply's data before any cut */
};

/*
 * Returns the server's result, or -errno; -EIO once the server is gone. Keeps errno, allocates nothing, is no
 * cancellation point, and may be called from a signal handler.
 */
long rpc(struct rpc *call);

/* A call with no answer, which the server takes in order, and before it answers any later call of this process. */
struct rpc_post {
    uint64_t op, args[3];
};

/* Leaves the call for the server. With `wait`, or behind many others, returns once it was taken. 0, or -errno. */
long rpc_post(struct rpc_post call, bool wait);

/* Returns once the server has taken all that this process has posted, and is copying none of it. */
void rpc_flush(void);

/* Collects a descriptor that the server offered under this ticket. It has FD_CLOEXEC. Returns -errno on failure. */
int rpc_collect(uint64_t ticket);

bool server_is_gone(void);

/* In a child of fork, which does not inherit the mailboxes. */
void rpc_forget_channels(void);
