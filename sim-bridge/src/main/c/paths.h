/* Decides whether a path is the node's or the host's, and asks the server about the node's. See PathService.java. */
#pragma once

#include "rpc.h"

#include <fcntl.h>
#include <limits.h>

enum {
    OP_PATH_STATUS = 32,
    OP_PATH_OPEN,
    OP_PATH_READ_LINK,
    OP_PATH_RESOLVE,
    OP_PATH_ACCESS,
    OP_PATH_CHANGE,
    OP_PATH_DEVICE_STATUS
};

/* The args of the reply to OP_PATH_OPEN. */
enum { ENTRY_MODE, ENTRY_INODE, ENTRY_DEVICE, ENTRY_READ_ERROR, ENTRY_TICKET };

struct lookup {
    /* For a path of the host's: where to find it, which differs from what was asked if that led through the node's. */
    int directory;
    const char *path;
    bool in_proc; /* files of the node's may be below it */

    /* For a path of the node's: the server's answer. */
    long result;
    uint64_t entry[RPC_ARGS];
    size_t length;
    char data[PATH_MAX + 1];
};

/*
 * True if the path is the node's. One of the host's costs a scan of its text, and nothing is allocated. The server
 * gets `follow`, which says whether a link at the end of the path is followed, and `detail`, which is the op's own.
 */
bool path_ask(struct lookup *lookup, uint32_t op, int directory, const char *path, bool follow, uint64_t detail);

/* The same for what a descriptor, or AT_FDCWD, is open on. */
bool path_ask_fd(struct lookup *lookup, uint32_t op, int fd, uint64_t detail);

/* OP_PATH_STATUS for the file of a character device. */
bool path_ask_device(struct lookup *lookup, dev_t device);

/* Notes that a descriptor, or AT_FDCWD, may now be in the node's tree. */
void path_mark(int fd);

/* Turns the real path of a directory's stand-in into the node's path, in place. False for any other path. */
bool path_from_stand_in(char *path);

/* A file of the node's is a memfd whose name holds its inode number and the errno of a read. */
#define FILE_NAME_PREFIX "fauxbric-file:"

/* The errno with which a read of this descriptor fails, or 0. */
int path_read_error(int fd);

/* "/proc/self/fd/N" */
struct fd_path {
    char text[32];
};
struct fd_path fd_path(int fd);

/* Writes a number without stdio, which may allocate, and returns the end. */
char *put_decimal(char *to, uint64_t number);
