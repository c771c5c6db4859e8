/* Calls that would change the node's tree. The server refuses each as the kernel refuses a user who is not root. */
#include "paths.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

/* CHANGE_ in PathService.java */
enum { CREATES, REMOVES, WRITES, SETS_METADATA };

#define HOST lookup.path
#define HOST_AT lookup.directory, lookup.path

/* Defines a function that has a parameter `path`. The rest are the arguments for the host's. */
#define CHANGE(name, change, directory, parameters, ...)                                                               \
    EXPORT int name parameters {                                                                                       \
        struct lookup lookup;                                                                                          \
        if (path_ask(&lookup, OP_PATH_CHANGE, directory, path, false, change))                                         \
            return (int)libc_result(lookup.result);                                                                    \
        return REAL(name)(__VA_ARGS__);                                                                                \
    }

typedef const char *text;

CHANGE(mkdir, CREATES, AT_FDCWD, (text path, mode_t mode), HOST, mode)
CHANGE(mkdirat, CREATES, at, (int at, text path, mode_t mode), HOST_AT, mode)
CHANGE(mkfifo, CREATES, AT_FDCWD, (text path, mode_t mode), HOST, mode)
CHANGE(mkfifoat, CREATES, at, (int at, text path, mode_t mode), HOST_AT, mode)
CHANGE(mknod, CREATES, AT_FDCWD, (text path, mode_t mode, dev_t device), HOST, mode, device)
CHANGE(mknodat, CREATES, at, (int at, text path, mode_t mode, dev_t device), HOST_AT, mode, device)
CHANGE(symlink, CREATES, AT_FDCWD, (text target, text path), target, HOST)
CHANGE(symlinkat, CREATES, at, (text target, int at, text path), target, HOST_AT)
CHANGE(link, CREATES, AT_FDCWD, (text old, text path), old, HOST)
CHANGE(linkat, CREATES, at, (int from, text old, int at, text path, int flags), from, old, HOST_AT, flags)
CHANGE(unlink, REMOVES, AT_FDCWD, (text path), HOST)
CHANGE(unlinkat, REMOVES, at, (int at, text path, int flags), HOST_AT, flags)
CHANGE(rmdir, REMOVES, AT_FDCWD, (text path), HOST)
CHANGE(remove, REMOVES, AT_FDCWD, (text path), HOST)
CHANGE(truncate, WRITES, AT_FDCWD, (text path, off_t length), HOST, length)
ALIAS(truncate64, truncate);
CHANGE(chmod, SETS_METADATA, AT_FDCWD, (text path, mode_t mode), HOST, mode)
CHANGE(fchmodat, SETS_METADATA, at, (int at, text path, mode_t mode, int flags), HOST_AT, mode, flags)
CHANGE(chown, SETS_METADATA, AT_FDCWD, (text path, uid_t user, gid_t group), HOST, user, group)
CHANGE(lchown, SETS_METADATA, AT_FDCWD, (text path, uid_t user, gid_t group), HOST, user, group)
CHANGE(fchownat, SETS_METADATA, at, (int at, text path, uid_t user, gid_t group, int flags), HOST_AT, user, group,
       flags)
CHANGE(utime, WRITES, AT_FDCWD, (text path, const struct utimbuf *times), HOST, times)
CHANGE(utimes, WRITES, AT_FDCWD, (text path, const struct timeval times[2]), HOST, times)
CHANGE(utimensat, WRITES, at, (int at, text path, const struct timespec times[2], int flags), HOST_AT, times, flags)
CHANGE(setxattr, WRITES, AT_FDCWD, (text path, text key, const void *value, size_t size, int flags), HOST, key, value,
       size, flags)
CHANGE(lsetxattr, WRITES, AT_FDCWD, (text path, text key, const void *value, size_t size, int flags), HOST, key, value,
       size, flags)

EXPORT int renameat2(int from, text old, int to, text new, unsigned flags) {
    struct lookup source, target;
    bool leaves = path_ask(&source, OP_PATH_CHANGE, from, old, false, REMOVES);
    bool enters = path_ask(&target, OP_PATH_CHANGE, to, new, false, CREATES);
    if (leaves || enters)
        return (int)libc_result(leaves && enters ? source.result : -EXDEV);
    return REAL(renameat2)(source.directory, source.path, target.directory, target.path, flags);
}

EXPORT int renameat(int from, text old, int to, text new) {
    return renameat2(from, old, to, new, 0);
}

EXPORT int rename(text old, text new) {
    return renameat2(AT_FDCWD, old, AT_FDCWD, new, 0);
}
