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

/* Collects a descriptor that the server offered under this ticket. It has FD_CLOEXEC. Returns -errno on failure. */
int rpc_collect(uint64_t ticket);

bool server_is_gone(void);

/* In a child of fork, which does not inherit the mailboxes. */
void rpc_forget_channels(void);
