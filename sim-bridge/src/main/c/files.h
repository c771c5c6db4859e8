/* Descriptors whose calls the server answers: device files, event queues and netlink sockets. See FileService.java. */
#pragma once

#include "rpc.h"

#include <sys/stat.h>

enum { OP_FILE_OPEN = 1, OP_FILE_CLOSED, OP_FILE_READ, OP_FILE_WRITE, OP_FILE_IOCTL, OP_FILE_MEMORY, OP_FILE_DEVICE };

/* The server marks its pipes with a mode that no other pipe has; S_IWOTH is for those that hold messages. */
static inline bool is_file_pipe(const struct stat *status) {
    return (status->st_mode & ~(mode_t)S_IWOTH) == (S_IFIFO | S_ISVTX | 0601);
}

/* The server's id for a descriptor, or 0 if it is not one of its files. */
uint64_t file_id(int fd);

/* Opens a character device of this node. These all return -errno on failure. */
int file_open_device(dev_t device, int flags);

/* The device that the file was opened from, for fstat; 0 for an event queue or a socket. */
dev_t file_device(uint64_t file);

/* Repeats a call for as long as it finds nothing to read, unless the descriptor or the caller does not block. */
long file_wait(int fd, struct rpc *call, bool may_block);

/*
 * Returns a descriptor to use in place of fd, which it takes over, and which the kernel itself can map. Interposing
 * mmap would not do: UCX, libfabric and Open MPI patch that function in memory.
 */
int file_make_mappable(int fd);

void file_closed(uint64_t file);
