/* fts, when a root is the node's. libc's own would list the host's. Ours always works as with FTS_NOCHDIR. */
#include "paths.h"

#include <dirent.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Among a walk's options. fts_set only marks an entry, so libc's serves for both kinds of walk. */
enum { OURS = 1 << 16 };

typedef int (*entry_order)(const FTSENT **, const FTSENT **);

/* An FTSENT is allocated behind this, and its path behind its name. */
struct entry {
    struct stat status;
    FTSENT shown;
};

static FTSENT *new_entry(FTSENT *parent, const char *name) {
    size_t above = parent && parent->fts_level >= FTS_ROOTLEVEL ? parent->fts_pathlen : 0, length = strlen(name);
    if (above + 1 + length >= USHRT_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    struct entry *whole = calloc(1, sizeof *whole + 2 * (length + 1) + above + 1);
    if (!whole)
        return NULL;
    FTSENT *entry = &whole->shown;
    char *own_name = (char *)whole + offsetof(struct entry, shown.fts_name);
    char *end = entry->fts_path = entry->fts_accpath = stpcpy(own_name, name) + 1;
    if (above) {
        end = mempcpy(end, parent->fts_path, above - (parent->fts_path[above - 1] == '/'));
        *end++ = '/';
    }
    entry->fts_pathlen = (unsigned short)(stpcpy(end, name) - entry->fts_path);
    entry->fts_namelen = (unsigned short)length;
    entry->fts_parent = parent;
    entry->fts_level = parent ? parent->fts_level + 1 : FTS_ROOTPARENTLEVEL;
    entry->fts_statp = &whole->status;
    entry->fts_instr = FTS_NOINSTR;
    return entry;
}

/* Returns the next of its list. */
static FTSENT *free_entry(FTSENT *entry) {
    FTSENT *next = entry->fts_link;
    free((char *)entry - offsetof(struct entry, shown));
    return next;
}

static void free_list(FTSENT *list) {
    while (list)
        list = free_entry(list);
}

static bool is_dot(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static unsigned short classify(const FTS *walk, FTSENT *entry, bool follow) {
    struct stat *status = entry->fts_statp;
    follow |= walk->fts_options & FTS_LOGICAL;
    if (fstatat(AT_FDCWD, entry->fts_path, status, follow ? 0 : AT_SYMLINK_NOFOLLOW) < 0) {
        int error = errno;
        if (follow && lstat(entry->fts_path, status) == 0)
            return FTS_SLNONE;
        entry->fts_errno = error;
        return FTS_NS;
    }
    if (!S_ISDIR(status->st_mode))
        return S_ISLNK(status->st_mode) ? FTS_SL : S_ISREG(status->st_mode) ? FTS_F : FTS_DEFAULT;
    entry->fts_dev = status->st_dev;
    entry->fts_ino = status->st_ino;
    if (entry->fts_level > FTS_ROOTLEVEL && is_dot(entry->fts_name))
        return FTS_DOT;
    for (FTSENT *above = entry->fts_parent; above->fts_level >= FTS_ROOTLEVEL; above = above->fts_parent)
        if (above->fts_ino == entry->fts_ino && above->fts_dev == entry->fts_dev) {
            entry->fts_cycle = above;
            return FTS_DC;
        }
    return FTS_D;
}

/* Adds an entry to a list, in the walk's order. */
static bool add(const FTS *walk, FTSENT **list, FTSENT *parent, const char *name) {
    FTSENT *entry = new_entry(parent, name);
    if (!entry)
        return false;
    entry->fts_info = classify(walk, entry, entry->fts_level == FTS_ROOTLEVEL && (walk->fts_options & FTS_COMFOLLOW));
    while (*list && (!walk->fts_compar || walk->fts_compar(list, &entry) <= 0))
        list = &(*list)->fts_link;
    entry->fts_link = *list;
    *list = entry;
    return true;
}

/* Leaves errno at 0 unless it fails. */
static FTSENT *list_children(const FTS *walk, FTSENT *parent) {
    DIR *directory = opendir(parent->fts_path);
    if (!directory)
        return NULL;
    FTSENT *list = NULL;
    int error = 0;
    for (struct dirent *child; !error && (child = readdir(directory));)
        if ((!is_dot(child->d_name) || (walk->fts_options & FTS_SEEDOT)) && !add(walk, &list, parent, child->d_name))
            error = errno;
    closedir(directory);
    if (error)
        free_list(list);
    errno = error;
    return error ? NULL : list;
}

static bool starts_on_node(char *const *roots) {
    struct lookup lookup;
    for (; *roots; roots++)
        if (path_ask(&lookup, OP_PATH_ACCESS, AT_FDCWD, *roots, false, F_OK))
            return true;
    return false;
}

EXPORT FTS *fts_open(char *const *roots, int options, entry_order order) {
    if ((options & ~FTS_OPTIONMASK) || !starts_on_node(roots))
        return REAL(fts_open)(roots, options, order);
    FTS *walk = calloc(1, sizeof *walk);
    if (!walk)
        return NULL;
    /* The walk starts at the roots' parent, with the roots as its children. */
    *walk = (FTS){.fts_options = options | OURS, .fts_compar = (__compar_fn_t)order, .fts_cur = new_entry(NULL, "")};
    bool whole = walk->fts_cur;
    for (; whole && *roots; roots++)
        whole = add(walk, &walk->fts_child, walk->fts_cur, *roots);
    if (!whole) {
        fts_close(walk);
        return NULL;
    }
    walk->fts_cur->fts_info = FTS_INIT;
    return walk;
}
ALIAS(fts64_open, fts_open);

static FTSENT *arrive(FTS *walk, FTSENT *entry) {
    if (entry->fts_instr == FTS_FOLLOW) {
        entry->fts_instr = FTS_NOINSTR;
        entry->fts_info = classify(walk, entry, true);
    }
    if (entry->fts_level == FTS_ROOTLEVEL) {
        const char *slash = strrchr(entry->fts_path, '/'), *name = slash ? slash + 1 : entry->fts_path;
        entry->fts_namelen = (unsigned short)strlen(name);
        memcpy((char *)entry + offsetof(FTSENT, fts_name), name, entry->fts_namelen + 1u);
        walk->fts_dev = entry->fts_dev;
    }
    return walk->fts_cur = entry;
}

static FTSENT *descend(FTS *walk, FTSENT *children) {
    FTSENT *directory = walk->fts_cur;
    if (children || (children = list_children(walk, directory)))
        return arrive(walk, children);
    directory->fts_errno = errno;
    directory->fts_info = errno ? FTS_DNR : FTS_DP;
    return directory;
}

static FTSENT *move_on(FTS *walk) {
    FTSENT *parent = walk->fts_cur->fts_parent, *next = free_entry(walk->fts_cur);
    while (next && next->fts_instr == FTS_SKIP)
        next = free_entry(next);
    if (next)
        return arrive(walk, next);
    parent->fts_info = FTS_DP;
    walk->fts_cur = parent;
    errno = 0;
    return parent->fts_parent ? parent : NULL;
}

EXPORT FTSENT *fts_read(FTS *walk) {
    if (!(walk->fts_options & OURS))
        return REAL(fts_read)(walk);
    FTSENT *at = walk->fts_cur, *children = walk->fts_child;
    int wish = at->fts_instr;
    at->fts_instr = FTS_NOINSTR;
    walk->fts_child = NULL;
    if (!at->fts_parent)
        return children ? arrive(walk, children) : NULL;
    bool stays_out = wish == FTS_SKIP || ((walk->fts_options & FTS_XDEV) && at->fts_dev != walk->fts_dev);
    if (at->fts_info == FTS_D && wish != FTS_AGAIN && !stays_out)
        return descend(walk, children);
    free_list(children);
    if (wish == FTS_AGAIN || (wish == FTS_FOLLOW && (at->fts_info == FTS_SL || at->fts_info == FTS_SLNONE)))
        at->fts_info = classify(walk, at, wish == FTS_FOLLOW);
    else if (at->fts_info == FTS_D)
        at->fts_info = FTS_DP;
    else
        return move_on(walk);
    return at;
}
ALIAS(fts64_read, fts_read);

EXPORT FTSENT *fts_children(FTS *walk, int options) {
    if (!(walk->fts_options & OURS))
        return REAL(fts_children)(walk, options);
    errno = 0;
    if (walk->fts_cur->fts_info == FTS_D) {
        free_list(walk->fts_child);
        walk->fts_child = list_children(walk, walk->fts_cur);
    }
    return walk->fts_child;
}
ALIAS(fts64_children, fts_children);

EXPORT int fts_close(FTS *walk) {
    if (!(walk->fts_options & OURS))
        return REAL(fts_close)(walk);
    free_list(walk->fts_child);
    for (FTSENT *at = walk->fts_cur, *parent; at; at = parent) {
        parent = at->fts_parent;
        free_list(at);
    }
    free(walk);
    return 0;
}
ALIAS(fts64_close, fts_close);
