/* Which descriptors stand for something of the cluster's. Entries follow dup, close, fork and exec. */
#pragma once

#include "context_page.h"

enum fd_kind {
    FD_HOST,     /* none of ours */
    FD_FILE,     /* an OpenFile of the server; id is the inode of the pipe that signals its readiness */
    FD_MAPPABLE, /* the memory of an FD_FILE, standing for that file; flags is a descriptor of it */
    FD_PATH,     /* may be a file or directory of the node's tree; paths.c finds out */
    FD_INET,     /* an IP socket with options that the host must not see; flags is V6ONLY, id its interface */
};

struct fd_entry {
    uint32_t kind;
    uint32_t flags; /* the kind's own */
    uint64_t id;
    struct context_page *page; /* of an FD_MAPPABLE that is no copy; unmapped when it is closed */
};

struct fd_entry fd_entry(int fd);
void fd_set_entry(int fd, struct fd_entry entry);

/* For a descriptor that libc has closed by itself, as in fclose, or has just made. */
void fd_forget(int fd);

/* Finds our descriptors among those that came through exec. */
void fds_adopt_inherited(void);
