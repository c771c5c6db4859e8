#include "fds.h"
#include "files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Linux's default ceiling (fs.nr_open). Only the pages in use take memory. */
enum { MAX_FDS = 1 << 20, CLOSE_RANGE_ONLY_MARKS = 1 << 2 };

static struct fd_entry table[MAX_FDS];
static _Atomic int highest = -1;

struct fd_entry fd_entry(int fd) {
    return fd >= 0 && fd <= highest ? table[fd] : (struct fd_entry){0};
}

void fd_set_entry(int fd, struct fd_entry entry) {
    if (fd < 0 || fd >= MAX_FDS || (entry.kind == FD_HOST && fd_entry(fd).kind == FD_HOST) || borrows_memory())
        return;
    table[fd] = entry;
    for (int seen = highest; seen < fd && !atomic_compare_exchange_weak(&highest, &seen, fd);) {
    }
}

void fd_forget(int fd) {
    fd_set_entry(fd, (struct fd_entry){0});
}

static void adopt(int fd) {
    struct stat status;
    if (syscall(SYS_fstat, fd, &status) < 0)
        return;
    if (is_file_pipe(&status))
        fd_set_entry(fd, (struct fd_entry){.kind = FD_FILE, .id = status.st_ino});
    else if (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 0))
        fd_set_entry(fd, (struct fd_entry){.kind = FD_PATH});
}

void fds_adopt_inherited(void) {
    int folder = (int)syscall(SYS_openat, AT_FDCWD, "/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    _Alignas(struct dirent64) char buffer[4096];
    for (long length; (length = syscall(SYS_getdents64, folder, buffer, sizeof buffer)) > 0;) {
        for (long at = 0; at < length; at += ((struct dirent64 *)(buffer + at))->d_reclen) {
            const char *name = buffer + at + offsetof(struct dirent64, d_name);
            if (name[0] != '.' && atoi(name) != folder)
                adopt(atoi(name));
        }
    }
    syscall(SYS_close, folder);
}

static void closed(struct fd_entry entry) {
    if (entry.page && !borrows_memory())
        syscall(SYS_munmap, entry.page, sizeof *entry.page);
    if (entry.kind == FD_FILE)
        file_closed(entry.id);
    else if (entry.kind == FD_MAPPABLE && file_id((int)entry.flags) == entry.id)
        close((int)entry.flags);
}

static int duplicated(int from, int to) {
    if (to >= 0 && to != from) {
        struct fd_entry replaced = fd_entry(to), copy = fd_entry(from);
        /* The pipe behind it is what keeps the file open, so each copy needs one of its own. */
        if (copy.kind == FD_MAPPABLE) {
            int file = file_id((int)copy.flags) == copy.id ? fcntl((int)copy.flags, F_DUPFD_CLOEXEC, 0) : -1;
            copy = (struct fd_entry){.kind = FD_MAPPABLE, .flags = (uint32_t)file, .id = copy.id};
        }
        fd_set_entry(to, copy);
        closed(replaced);
    }
    return to;
}

static void closed_range(unsigned first, unsigned last) {
    for (long fd = first; fd <= last && fd <= highest; fd++) {
        struct fd_entry entry = fd_entry((int)fd);
        fd_forget((int)fd);
        closed(entry);
    }
}

EXPORT int close(int fd) {
    struct fd_entry entry = fd_entry(fd);
    /* First, since another thread may be given the number as soon as it is closed. */
    fd_forget(fd);
    int result = REAL(close)(fd);
    closed(entry);
    return result;
}

EXPORT int close_range(unsigned first, unsigned last, int flags) {
    int result = (int)syscall(SYS_close_range, first, last, flags);
    if (result == 0 && !(flags & CLOSE_RANGE_ONLY_MARKS))
        closed_range(first, last);
    return result;
}

EXPORT void closefrom(int first) {
    REAL(closefrom)(first);
    closed_range(first < 0 ? 0 : (unsigned)first, MAX_FDS);
}

EXPORT int dup(int fd) {
    return duplicated(fd, REAL(dup)(fd));
}

EXPORT int dup2(int fd, int to) {
    return duplicated(fd, REAL(dup2)(fd, to));
}

EXPORT int dup3(int fd, int to, int flags) {
    return duplicated(fd, REAL(dup3)(fd, to, flags));
}

EXPORT int fcntl(int fd, int command, ...) {
    va_list list;
    va_start(list, command);
    void *argument = va_arg(list, void *);
    va_end(list);
    int result = REAL(fcntl)(fd, command, argument);
    return command == F_DUPFD || command == F_DUPFD_CLOEXEC ? duplicated(fd, result) : result;
}

EXPORT int fcntl64(int fd, int command, ...) __attribute__((alias("fcntl")));
