/* Listing the node's directories. libc's own walkers make their system calls directly, so they are redone on ours. */
#include "fds.h"
#include "path_open.h"

#include <dirent.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LISTING_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC };

static DIR *open_answer(const struct lookup *lookup) {
    int fd = path_open_answer(lookup, LISTING_FLAGS);
    DIR *directory = fd < 0 ? NULL : fdopendir(fd);
    if (fd >= 0 && !directory)
        close(fd);
    return directory;
}

EXPORT DIR *opendir(const char *path) {
    struct lookup lookup;
    if (path_ask(&lookup, OP_PATH_OPEN, AT_FDCWD, path, true, LISTING_FLAGS))
        return open_answer(&lookup);
    DIR *directory = REAL(opendir)(lookup.path);
    if (directory)
        path_opened_on_host(&lookup, dirfd(directory));
    return directory;
}

EXPORT struct dirent *readdir(DIR *directory) {
    struct dirent *entry = REAL(readdir)(directory);
    /* Only root can make a device file, so a FIFO stands in for one. */
    struct stat status;
    if (entry && entry->d_type == DT_FIFO && fd_entry(dirfd(directory)).kind == FD_PATH &&
        fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        entry->d_type = IFTODT(status.st_mode);
    return entry;
}
ALIAS(readdir64, readdir);

typedef int (*entry_filter)(const struct dirent *);
typedef int (*entry_order)(const struct dirent **, const struct dirent **);

static int compare_entries(const void *left, const void *right, void *order) {
    return (*(entry_order *)order)((const struct dirent **)left, (const struct dirent **)right);
}

static int collect(DIR *directory, struct dirent ***list, entry_filter wanted) {
    struct dirent **entries = NULL;
    int count = 0;
    for (struct dirent *entry; (entry = readdir(directory));) {
        if (wanted && !wanted(entry))
            continue;
        struct dirent **grown = realloc(entries, ((size_t)count + 1) * sizeof *entries);
        entries = grown ? grown : entries;
        if (!grown || !(entries[count] = malloc(entry->d_reclen))) {
            while (count > 0)
                free(entries[--count]);
            free(entries);
            return -1;
        }
        memcpy(entries[count++], entry, entry->d_reclen);
    }
    *list = entries;
    return count;
}

EXPORT int scandirat(int from, const char *path, struct dirent ***list, entry_filter wanted, entry_order order) {
    struct lookup lookup;
    if (!path_ask(&lookup, OP_PATH_OPEN, from, path, true, LISTING_FLAGS))
        return REAL(scandirat)(lookup.directory, lookup.path, list, wanted, order);
    DIR *directory = open_answer(&lookup);
    if (!directory)
        return -1;
    int count = collect(directory, list, wanted);
    closedir(directory);
    if (count > 0 && order)
        qsort_r(*list, (size_t)count, sizeof **list, compare_entries, &order);
    return count;
}
ALIAS(scandirat64, scandirat);

EXPORT int scandir(const char *path, struct dirent ***list, entry_filter wanted, entry_order order) {
    return scandirat(AT_FDCWD, path, list, wanted, order);
}
ALIAS(scandir64, scandir);

static void *open_for_glob(const char *path) {
    return opendir(path);
}

static struct dirent *read_for_glob(void *directory) {
    return readdir(directory);
}

static void close_for_glob(void *directory) {
    closedir(directory);
}

EXPORT int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found) {
    if ((flags & GLOB_ALTDIRFUNC) || !found)
        return REAL(glob)(pattern, flags, on_error, found);
    found->gl_opendir = open_for_glob;
    found->gl_readdir = read_for_glob;
    found->gl_closedir = close_for_glob;
    found->gl_stat = stat;
    found->gl_lstat = lstat;
    int result = REAL(glob)(pattern, flags | GLOB_ALTDIRFUNC, on_error, found);
    found->gl_flags &= ~GLOB_ALTDIRFUNC;
    return result;
}
ALIAS(glob64, glob);
