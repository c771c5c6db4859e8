/* Opens the node's files, directories and devices. */
#pragma once

#include "paths.h"

/* The descriptor for the server's answer to OP_PATH_OPEN, or -1 and errno. */
int path_open_answer(const struct lookup *lookup, int flags);

/* Passes on what libc opened for a path of the host's. */
int path_opened_on_host(const struct lookup *lookup, int fd);

/* Gives a file of the node's its present content, as sysfs does for a read from the start. */
void path_refresh(int fd);

/* Passes on the result of a read, with the errno that the node's file gives. */
ssize_t path_read_result(int fd, ssize_t result);
