/* What programs ask about a path without opening it. */
#include "files.h"
#include "paths.h"

#include <string.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>
#include <unistd.h>

static bool is_empty(const char *path, int flags) {
    return (flags & AT_EMPTY_PATH) && (!path || !*path);
}

/* True if the node has the entry. The server's reply to OP_PATH_STATUS is a struct stat and a file system's magic. */
static bool ask_status(struct lookup *lookup, int directory, const char *path, int flags) {
    if (!is_empty(path, flags))
        return path_ask(lookup, OP_PATH_STATUS, directory, path, !(flags & AT_SYMLINK_NOFOLLOW), 0);
    lookup->directory = directory;
    lookup->path = path;
    uint64_t file = file_id(directory);
    dev_t device = file ? file_device(file) : 0;
    if (device)
        return path_ask_device(lookup, device);
    /* A directory that has gone still has its stand-in to show. */
    return path_ask_fd(lookup, OP_PATH_STATUS, directory, 0) && lookup->result == 0;
}

struct status {
    struct stat stat;
    long magic;
};

static struct status status_in(const struct lookup *lookup) {
    struct status status;
    memcpy(&status, lookup->data, sizeof status);
    return status;
}

/* The host's answers come from the kernel, since libc had none of these functions before version 2.33. */
EXPORT int fstatat(int directory, const char *path, struct stat *status, int flags) {
    struct lookup lookup;
    if (!ask_status(&lookup, directory, path, flags))
        return (int)syscall(SYS_newfstatat, lookup.directory, lookup.path, status, flags);
    if (lookup.result == 0)
        *status = status_in(&lookup).stat;
    return (int)libc_result(lookup.result);
}
ALIAS(fstatat64, fstatat);

EXPORT int stat(const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, path, status, 0);
}
ALIAS(stat64, stat);

EXPORT int lstat(const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
ALIAS(lstat64, lstat);

EXPORT int fstat(int fd, struct stat *status) {
    return fd < 0 ? (int)libc_result(-EBADF) : fstatat(fd, "", status, AT_EMPTY_PATH);
}
ALIAS(fstat64, fstat);

#define VERSION __attribute__((unused)) int version

EXPORT int __fxstatat(VERSION, int directory, const char *path, struct stat *status, int flags) {
    return fstatat(directory, path, status, flags);
}
ALIAS(__fxstatat64, __fxstatat);

EXPORT int __xstat(VERSION, const char *path, struct stat *status) {
    return stat(path, status);
}
ALIAS(__xstat64, __xstat);

EXPORT int __lxstat(VERSION, const char *path, struct stat *status) {
    return lstat(path, status);
}
ALIAS(__lxstat64, __lxstat);

EXPORT int __fxstat(VERSION, int fd, struct stat *status) {
    return fstat(fd, status);
}
ALIAS(__fxstat64, __fxstat);

EXPORT int statx(int directory, const char *path, int flags, unsigned mask, struct statx *extended) {
    struct lookup lookup;
    if (!ask_status(&lookup, directory, path, flags))
        return (int)syscall(SYS_statx, lookup.directory, lookup.path, flags, mask, extended);
    if (lookup.result < 0)
        return (int)libc_result(lookup.result);
    struct stat status = status_in(&lookup).stat;
    struct statx_timestamp time = {.tv_sec = status.st_mtime};
    *extended = (struct statx){.stx_mask = STATX_BASIC_STATS,
                               .stx_blksize = (uint32_t)status.st_blksize,
                               .stx_nlink = (uint32_t)status.st_nlink,
                               .stx_mode = (uint16_t)status.st_mode,
                               .stx_ino = status.st_ino,
                               .stx_size = (uint64_t)status.st_size,
                               .stx_atime = time,
                               .stx_ctime = time,
                               .stx_mtime = time,
                               .stx_rdev_major = major(status.st_rdev),
                               .stx_rdev_minor = minor(status.st_rdev),
                               .stx_dev_major = major(status.st_dev),
                               .stx_dev_minor = minor(status.st_dev)};
    return 0;
}

static int file_system(const struct lookup *lookup, struct statfs *system) {
    if (lookup->result == 0)
        *system = (struct statfs){
            .f_type = status_in(lookup).magic, .f_bsize = 4096, .f_frsize = 4096, .f_namelen = NAME_MAX};
    return (int)libc_result(lookup->result);
}

EXPORT int statfs(const char *path, struct statfs *system) {
    struct lookup lookup;
    return ask_status(&lookup, AT_FDCWD, path, 0) ? file_system(&lookup, system) : REAL(statfs)(lookup.path, system);
}
ALIAS(statfs64, statfs);

EXPORT int fstatfs(int fd, struct statfs *system) {
    struct lookup lookup;
    return ask_status(&lookup, fd, "", AT_EMPTY_PATH) ? file_system(&lookup, system) : REAL(fstatfs)(fd, system);
}
ALIAS(fstatfs64, fstatfs);

EXPORT int statvfs(const char *path, struct statvfs *system) {
    struct lookup lookup;
    if (!ask_status(&lookup, AT_FDCWD, path, 0))
        return REAL(statvfs)(lookup.path, system);
    if (lookup.result == 0)
        *system = (struct statvfs){.f_bsize = 4096, .f_frsize = 4096, .f_namemax = NAME_MAX};
    return (int)libc_result(lookup.result);
}
ALIAS(statvfs64, statvfs);

EXPORT int faccessat(int directory, const char *path, int mode, int flags) {
    struct lookup lookup;
    if (path_ask(&lookup, OP_PATH_ACCESS, directory, path, !(flags & AT_SYMLINK_NOFOLLOW), (unsigned)mode))
        return (int)libc_result(lookup.result);
    return REAL(faccessat)(lookup.directory, lookup.path, mode, flags);
}

EXPORT int access(const char *path, int mode) {
    struct lookup lookup;
    if (path_ask(&lookup, OP_PATH_ACCESS, AT_FDCWD, path, true, (unsigned)mode))
        return (int)libc_result(lookup.result);
    return REAL(access)(lookup.path, mode);
}

EXPORT int euidaccess(const char *path, int mode) {
    return faccessat(AT_FDCWD, path, mode, AT_EACCESS);
}
ALIAS(eaccess, euidaccess);

/* No entry of the node's has extended attributes. */
#define WITHOUT_ATTRIBUTES(name, follow, answer, parameters, ...)                                                      \
    EXPORT ssize_t name parameters {                                                                                   \
        struct lookup lookup;                                                                                          \
        if (path_ask(&lookup, OP_PATH_ACCESS, AT_FDCWD, path, follow, F_OK))                                           \
            return libc_result(lookup.result < 0 ? lookup.result : (answer));                                          \
        return REAL(name)(lookup.path, __VA_ARGS__);                                                                   \
    }

WITHOUT_ATTRIBUTES(getxattr, true, -ENODATA, (const char *path, const char *key, void *to, size_t size), key, to, size)
WITHOUT_ATTRIBUTES(lgetxattr, false, -ENODATA, (const char *path, const char *key, void *to, size_t size), key, to,
                   size)
WITHOUT_ATTRIBUTES(listxattr, true, 0, (const char *path, char *to, size_t size), to, size)
WITHOUT_ATTRIBUTES(llistxattr, false, 0, (const char *path, char *to, size_t size), to, size)
