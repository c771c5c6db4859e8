/*
 * Starts the command of `fauxbric run`. That takes a process with one thread, which no JVM is, so Bridge.launcher
 * starts a shell that we take over before its main:  sh -c SCRIPT fauxbric-launch MOUNT_SOCKET COMMAND...
 */
#include "bypass.h"
#include "mount.h"

#include <string.h>

enum { MARK = 3, MOUNT_SOCKET, COMMAND };
enum { NOT_RUNNABLE = 126, NOT_FOUND };

__attribute__((constructor(101))) static void launch(int count, char **arguments) {
    if (count <= COMMAND || strcmp(arguments[MARK], "fauxbric-launch") != 0 || strcmp(arguments[1], "-c") != 0 ||
        !membership())
        return;
    char **command = arguments + COMMAND;
    if (*arguments[MOUNT_SOCKET])
        mount_tree(arguments[MOUNT_SOCKET]);
    bypass_check(*command, command, BY_SEARCH | AS_COMMAND);
    REAL(execvp)(*command, command);
    int error = errno;
    SAY(*command, ": ", error == ENOENT ? "command not found" : strerror(error));
    _exit(error == ENOENT ? NOT_FOUND : NOT_RUNNABLE);
}
