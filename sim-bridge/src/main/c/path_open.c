/*
 * A file is a sealed memfd with the content of that moment, so every way to read it works. One that fails on read is
 * open for writing only, so every way to read it fails. A directory is a stand-in on disk that has the right names.
 */
#include "path_open.h"
#include "files.h"

#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ALL_SEALS = F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE };

static bool fill(int fd, const struct lookup *lookup) {
    if (!lookup->entry[ENTRY_TICKET])
        return syscall(SYS_pwrite64, fd, lookup->data, lookup->length, 0L) >= 0;
    int large = (int)libc_result(rpc_collect(lookup->entry[ENTRY_TICKET]));
    if (large < 0)
        return false;
    long copied = syscall(SYS_sendfile, fd, large, NULL, (long)INT_MAX);
    syscall(SYS_close, large);
    return copied >= 0 && syscall(SYS_lseek, fd, 0L, SEEK_SET) == 0;
}

static bool forbid_reading(int fd, int flags) {
    long reopened = syscall(SYS_openat, AT_FDCWD, fd_path(fd).text, O_WRONLY | O_CLOEXEC);
    if (reopened < 0)
        return false;
    syscall(SYS_dup3, reopened, fd, flags & O_CLOEXEC);
    syscall(SYS_close, reopened);
    return true;
}

static int open_content(const struct lookup *lookup, int flags) {
    char name[64];
    char *end = put_decimal(stpcpy(name, FILE_NAME_PREFIX), lookup->entry[ENTRY_INODE]);
    put_decimal(stpcpy(end, ":"), lookup->entry[ENTRY_READ_ERROR]);
    int fd = (int)syscall(SYS_memfd_create, name, MFD_ALLOW_SEALING | (flags & O_CLOEXEC ? MFD_CLOEXEC : 0));
    if (fd < 0)
        return -1;
    if ((lookup->entry[ENTRY_READ_ERROR] ? forbid_reading(fd, flags) : fill(fd, lookup)) &&
        syscall(SYS_fcntl, fd, F_ADD_SEALS, ALL_SEALS) == 0)
        return fd;
    syscall(SYS_close, fd);
    return -1;
}

int path_open_answer(const struct lookup *lookup, int flags) {
    if (lookup->result < 0)
        return (int)libc_result(lookup->result);
    uint64_t mode = lookup->entry[ENTRY_MODE];
    if (S_ISCHR(mode) && !(flags & O_PATH))
        return (int)libc_result(file_open_device(lookup->entry[ENTRY_DEVICE], flags));
    int fd = S_ISDIR(mode) ? (int)syscall(SYS_openat, AT_FDCWD, lookup->data, flags, 0) : open_content(lookup, flags);
    path_mark(fd);
    return fd;
}

int path_opened_on_host(const struct lookup *lookup, int fd) {
    if (lookup->in_proc)
        path_mark(fd);
    return fd;
}

static int open_from(int directory, const char *path, int flags, mode_t mode) {
    struct lookup lookup;
    if (path_ask(&lookup, OP_PATH_OPEN, directory, path, !(flags & O_NOFOLLOW), (unsigned)flags))
        return path_open_answer(&lookup, flags);
    return path_opened_on_host(&lookup, REAL(openat)(lookup.directory, lookup.path, flags, mode));
}

#define MODE_AFTER(flags)                                                                                              \
    ({                                                                                                                 \
        va_list list;                                                                                                  \
        va_start(list, flags);                                                                                         \
        mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(list, mode_t) : 0;                                             \
        va_end(list);                                                                                                  \
        mode;                                                                                                          \
    })

EXPORT int open(const char *path, int flags, ...) {
    return open_from(AT_FDCWD, path, flags, MODE_AFTER(flags));
}
ALIAS(open64, open);

EXPORT int openat(int directory, const char *path, int flags, ...) {
    return open_from(directory, path, flags, MODE_AFTER(flags));
}
ALIAS(openat64, openat);

EXPORT int __openat_2(int directory, const char *path, int flags) {
    return __OPEN_NEEDS_MODE(flags) ? REAL(__openat_2)(directory, path, flags) : open_from(directory, path, flags, 0);
}
ALIAS(__openat64_2, __openat_2);

EXPORT int __open_2(const char *path, int flags) {
    return __openat_2(AT_FDCWD, path, flags);
}
ALIAS(__open64_2, __open_2);

EXPORT int creat(const char *path, mode_t mode) {
    return open_from(AT_FDCWD, path, O_CREAT | O_WRONLY | O_TRUNC, mode);
}
ALIAS(creat64, creat);

void path_refresh(int fd) {
    struct lookup lookup;
    if (!path_ask_fd(&lookup, OP_PATH_OPEN, fd, O_RDONLY) || lookup.result < 0 || !S_ISREG(lookup.entry[ENTRY_MODE]))
        return;
    int saved = errno;
    int fresh = open_content(&lookup, O_CLOEXEC);
    if (fresh >= 0) {
        syscall(SYS_lseek, fresh, syscall(SYS_lseek, fd, 0L, SEEK_CUR), SEEK_SET);
        syscall(SYS_dup3, fresh, fd, syscall(SYS_fcntl, fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
        syscall(SYS_close, fresh);
    }
    errno = saved;
}

ssize_t path_read_result(int fd, ssize_t result) {
    int error = result < 0 && errno == EBADF ? path_read_error(fd) : 0;
    return error ? libc_result(-error) : result;
}

EXPORT off_t lseek(int fd, off_t offset, int whence) {
    struct lookup lookup;
    if (offset == 0 && whence == SEEK_SET)
        path_refresh(fd);
    /* The memfd ends before the size that stat gives, which cp would take for a hole. */
    else if ((whence == SEEK_DATA || whence == SEEK_HOLE) && path_ask_fd(&lookup, OP_PATH_STATUS, fd, 0))
        return libc_result(-EINVAL);
    return REAL(lseek)(fd, offset, whence);
}
ALIAS(lseek64, lseek);

EXPORT ssize_t pread(int fd, void *buffer, size_t size, off_t offset) {
    if (offset == 0)
        path_refresh(fd);
    return path_read_result(fd, REAL(pread)(fd, buffer, size, offset));
}
ALIAS(pread64, pread);

EXPORT ssize_t __pread_chk(int fd, void *buffer, size_t size, off_t offset, size_t room) {
    return size <= room ? pread(fd, buffer, size, offset) : REAL(__pread_chk)(fd, buffer, size, offset, room);
}
ALIAS(__pread64_chk, __pread_chk);
