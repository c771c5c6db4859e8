/* nftw and ftw from a directory of the node's. libc's own would list the host's. */
#include "paths.h"

#include <dirent.h>
#include <ftw.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct walk {
    __nftw_func_t visit;
    __ftw_func_t visit_plainly;
    int flags;
    void *seen; /* the inodes of directories, since links make cycles */
    char path[PATH_MAX];
};

static int report(struct walk *walk, const struct stat *status, int kind, struct FTW place) {
    return walk->visit ? walk->visit(walk->path, status, kind, &place)
                       : walk->visit_plainly(walk->path, status, kind == FTW_SLN ? FTW_NS : kind);
}

static int compare_inodes(const void *left, const void *right) {
    return (left > right) - (left < right);
}

static void keep(__attribute__((unused)) void *inode) {
}

static bool asks(const struct walk *walk, int result, int action) {
    return (walk->flags & FTW_ACTIONRETVAL) && result == action;
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int visit_entry(struct walk *walk, struct FTW place);

static int visit_children(struct walk *walk, int level) {
    struct dirent **entries;
    int count = scandir(walk->path, &entries, is_child, NULL), result = 0;
    if (count < 0)
        return -1;
    size_t length = strlen(walk->path);
    for (int i = 0; i < count; free(entries[i++])) {
        if (result == 0 && length + 1 + strlen(entries[i]->d_name) >= PATH_MAX)
            result = (int)libc_result(-ENAMETOOLONG);
        if (result != 0)
            continue;
        stpcpy(stpcpy(walk->path + length, "/"), entries[i]->d_name);
        result = visit_entry(walk, (struct FTW){.base = (int)length + 1, .level = level});
    }
    free(entries);
    walk->path[length] = '\0';
    return asks(walk, result, FTW_SKIP_SIBLINGS) ? 0 : result;
}

static int visit_directory(struct walk *walk, const struct stat *status, struct FTW place) {
    if (tfind((void *)status->st_ino, &walk->seen, compare_inodes))
        return 0;
    if (!tsearch((void *)status->st_ino, &walk->seen, compare_inodes))
        return -1;
    int result = walk->flags & FTW_DEPTH ? 0 : report(walk, status, FTW_D, place);
    if (result == 0)
        result = visit_children(walk, place.level + 1);
    return result == 0 && (walk->flags & FTW_DEPTH) ? report(walk, status, FTW_DP, place) : result;
}

static int visit_entry(struct walk *walk, struct FTW place) {
    struct stat status;
    int result;
    if (fstatat(AT_FDCWD, walk->path, &status, walk->flags & FTW_PHYS ? AT_SYMLINK_NOFOLLOW : 0) < 0)
        result = report(walk, &status, lstat(walk->path, &status) == 0 ? FTW_SLN : FTW_NS, place);
    else if (S_ISDIR(status.st_mode))
        result = visit_directory(walk, &status, place);
    else
        result = report(walk, &status, S_ISLNK(status.st_mode) ? FTW_SL : FTW_F, place);
    return asks(walk, result, FTW_SKIP_SUBTREE) ? 0 : result;
}

static int walk_from(const char *path, const struct lookup *start, struct walk *walk) {
    size_t length = strlen(path);
    if (start->result < 0 || length >= PATH_MAX || (walk->flags & FTW_CHDIR))
        return (int)libc_result(start->result < 0 ? start->result : length >= PATH_MAX ? -ENAMETOOLONG : -EINVAL);
    while (length > 1 && path[length - 1] == '/')
        length--;
    memcpy(walk->path, path, length);
    const char *slash = strrchr(walk->path, '/');
    int result = visit_entry(walk, (struct FTW){.base = slash ? (int)(slash + 1 - walk->path) : 0});
    tdestroy(walk->seen, keep);
    return asks(walk, result, FTW_SKIP_SIBLINGS) ? 0 : result;
}

EXPORT int nftw(const char *path, __nftw_func_t visit, int descriptors, int flags) {
    struct lookup lookup;
    if (!path_ask(&lookup, OP_PATH_ACCESS, AT_FDCWD, path, false, F_OK))
        return REAL_VERSION(nftw, "GLIBC_2.3.3")(path, visit, descriptors, flags);
    return walk_from(path, &lookup, &(struct walk){.visit = visit, .flags = flags});
}
ALIAS(nftw64, nftw);

EXPORT int ftw(const char *path, __ftw_func_t visit, int descriptors) {
    struct lookup lookup;
    if (!path_ask(&lookup, OP_PATH_ACCESS, AT_FDCWD, path, false, F_OK))
        return REAL(ftw)(path, visit, descriptors);
    return walk_from(path, &lookup, &(struct walk){.visit_plainly = visit});
}
ALIAS(ftw64, ftw);
