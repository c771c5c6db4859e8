/*
 * A descriptor's mark says only that it may be the node's. Its link in /proc has the truth, so a mark that outlives
 * its descriptor does no harm, and nothing has to be carried across exec.
 */
#include "paths.h"
#include "fds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ANSWER_HOST = 1, MAX_CROSSINGS = 8 };

/* Where the node's tree joins the host's. */
static const struct mount {
    const char *parent, *name;
    size_t length;
} mounts[] = {{"/", "sys", 3}, {"/", "proc", 4}, {"/dev/", "infiniband", 10}, {"/run/", "udev", 4}};

static _Atomic bool cwd_marked = true;

char *put_decimal(char *to, uint64_t number) {
    if (number >= 10)
        to = put_decimal(to, number / 10);
    *to++ = (char)('0' + number % 10);
    *to = '\0';
    return to;
}

struct fd_path fd_path(int fd) {
    struct fd_path path;
    put_decimal(stpcpy(path.text, "/proc/self/fd/"), (unsigned)fd);
    return path;
}

static const char *after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static bool is_in_proc(const char *path) {
    const char *rest = after(path, "/proc");
    return rest && (*rest == '/' || !*rest);
}

bool path_from_stand_in(char *path) {
    const char *run = membership() ? strstr(path, membership()->server) : NULL;
    const char *node = run ? after(run + strlen(membership()->server), "/nodes/") : NULL;
    const char *rest = node ? strchr(node, '/') : NULL;
    if (rest)
        memmove(path, rest, strlen(rest) + 1);
    return rest;
}

void path_mark(int fd) {
    if (fd == AT_FDCWD)
        cwd_marked = true;
    else
        fd_set_entry(fd, (struct fd_entry){.kind = FD_PATH});
}

static bool is_marked(int fd) {
    return fd == AT_FDCWD ? cwd_marked : fd_entry(fd).kind == FD_PATH;
}

struct opened {
    enum { ON_HOST, IN_PROC, ON_DIRECTORY, ON_FILE } place;
    uint64_t inode; /* these two for a file */
    int read_error;
};

/* What a marked descriptor is open on. A directory's path is left in `path`, which holds PATH_MAX bytes. */
static struct opened identify(int fd, char *path) {
    int saved = errno;
    long length = fd == AT_FDCWD ? syscall(SYS_getcwd, path, PATH_MAX - 1)
                                 : syscall(SYS_readlinkat, AT_FDCWD, fd_path(fd).text, path, PATH_MAX - 1);
    errno = saved;
    path[length < 0 ? 0 : length] = '\0';
    char *numbers = (char *)after(path, "/memfd:" FILE_NAME_PREFIX);
    if (numbers) {
        uint64_t inode = strtoull(numbers, &numbers, 10);
        return (struct opened){ON_FILE, inode, *numbers ? atoi(numbers + 1) : 0};
    }
    if (path_from_stand_in(path))
        return (struct opened){.place = ON_DIRECTORY};
    if (is_in_proc(path))
        return (struct opened){.place = IN_PROC};
    if (fd != AT_FDCWD)
        fd_forget(fd);
    else if (!borrows_memory())
        cwd_marked = false;
    return (struct opened){.place = ON_HOST};
}

int path_read_error(int fd) {
    char path[PATH_MAX];
    return fd >= 0 && is_marked(fd) ? identify(fd, path).read_error : 0;
}

/* Whether the first `length` bytes of a path name this directory of the host. */
static __attribute__((noinline)) bool leads_to(int directory, const char *path, size_t length, const char *wanted) {
    if (length == strlen(wanted) && memcmp(path, wanted, length) == 0)
        return true;
    if (length >= PATH_MAX)
        return false;
    char start[length + 1];
    *(char *)mempcpy(start, path, length) = '\0';
    struct stat found, expected;
    int saved = errno;
    bool same = syscall(SYS_newfstatat, directory, start, &found, AT_EMPTY_PATH) == 0 &&
                syscall(SYS_newfstatat, AT_FDCWD, wanted, &expected, 0) == 0 && found.st_ino == expected.st_ino &&
                found.st_dev == expected.st_dev;
    errno = saved;
    return same;
}

/* A process's own folder in /proc is the host's, but for the files that tell of its node. */
static bool stays_with_host(const char *path) {
    const char *name = after(path, "/proc/");
    if (!name || !((*name >= '0' && *name <= '9') || after(name, "self") || after(name, "thread-self")))
        return false;
    if (strstr(name, "/.."))
        return false;
    const char *last = strrchr(name, '/');
    return !last || !(strcmp(last, "/status") == 0 || strcmp(last, "/stat") == 0 || strcmp(last, "/limits") == 0 ||
                      strstr(name, "/net/"));
}

/* Puts START REST in the lookup's data, where either may be already. */
static bool join(struct lookup *lookup, const char *start, const char *rest) {
    size_t first = strlen(start), second = strlen(rest);
    if (first + second >= PATH_MAX)
        return false;
    memmove(lookup->data + first, rest, second + 1);
    memmove(lookup->data, start, first);
    return true;
}

/* Looks along a path that starts on the host for a step into the node's tree, and gives the absolute path from there.
 */
static bool enters_tree(struct lookup *lookup) {
    for (const char *name = lookup->path, *end; *name; name = *end ? end + 1 : end) {
        end = strchrnul(name, '/');
        for (const struct mount *mount = mounts; mount < mounts + sizeof mounts / sizeof *mounts; mount++) {
            if ((size_t)(end - name) != mount->length || *name != *mount->name ||
                memcmp(name, mount->name, mount->length) != 0 || !membership() ||
                !leads_to(lookup->directory, lookup->path, (size_t)(name - lookup->path), mount->parent))
                continue;
            if (name == lookup->path + 1 && stays_with_host(lookup->path))
                break;
            return join(lookup, mount->parent, name);
        }
    }
    return false;
}

/* True if the server has answered. Otherwise the lookup holds the host's path that the node's led to. */
static bool ask(struct lookup *lookup, uint32_t op, bool follow, uint64_t detail, uint64_t inode) {
    uint64_t thread = is_in_proc(lookup->data) ? (uint64_t)syscall(SYS_gettid) : 0;
    struct rpc call = {.op = op,
                       .args = {follow, detail, inode, thread},
                       .in = lookup->data,
                       .in_length = inode ? 0 : strlen(lookup->data),
                       .out = lookup->data,
                       .out_capacity = PATH_MAX};
    lookup->result = rpc(&call);
    lookup->length = call.out_length < PATH_MAX ? call.out_length : PATH_MAX;
    lookup->data[lookup->length] = '\0';
    memcpy(lookup->entry, call.args, sizeof lookup->entry);
    return lookup->result != ANSWER_HOST;
}

static bool fail(struct lookup *lookup, int error) {
    lookup->result = -error;
    return true;
}

/* "/proc/self/fd/N/x" is "x" from descriptor N. Programs use it to reopen what they hold with O_PATH. */
static void start_from_descriptor(struct lookup *lookup, bool follow) {
    char *rest = (char *)after(lookup->path, "/proc/self/fd/");
    int fd = rest && *rest >= '0' && *rest <= '9' ? (int)strtol(rest, &rest, 10) : -1;
    if (fd < 0 || !is_marked(fd) || !(*rest == '/' || (!*rest && follow)) ||
        identify(fd, lookup->data).place != ON_DIRECTORY)
        return;
    rest += strspn(rest, "/");
    lookup->directory = fd;
    lookup->path = *rest ? rest : ".";
}

bool path_ask(struct lookup *lookup, uint32_t op, int directory, const char *path, bool follow, uint64_t detail) {
    lookup->directory = directory;
    lookup->path = path;
    lookup->in_proc = false;
    if (!path || !*path)
        return false;
    if (*path == '/')
        start_from_descriptor(lookup, follow);
    struct opened base = {.place = ON_HOST};
    if (*lookup->path != '/' && is_marked(lookup->directory) && membership())
        base = identify(lookup->directory, lookup->data);
    if (base.place == ON_FILE)
        return fail(lookup, ENOTDIR);
    if (base.place != ON_HOST && !join(lookup, strcat(lookup->data, "/"), lookup->path))
        return fail(lookup, ENAMETOOLONG);
    if ((base.place == ON_HOST || stays_with_host(lookup->data)) && !enters_tree(lookup))
        return false;
    for (int crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
        if (ask(lookup, op, follow, detail, 0))
            return true;
        lookup->directory = AT_FDCWD;
        lookup->path = lookup->data;
        lookup->in_proc = is_in_proc(lookup->data);
        if (lookup->in_proc || !enters_tree(lookup))
            return false;
    }
    return fail(lookup, ELOOP);
}

bool path_ask_fd(struct lookup *lookup, uint32_t op, int fd, uint64_t detail) {
    if (!is_marked(fd) || !membership())
        return false;
    struct opened opened = identify(fd, lookup->data);
    return opened.place >= ON_DIRECTORY && ask(lookup, op, false, detail, opened.inode);
}

bool path_ask_device(struct lookup *lookup, dev_t device) {
    lookup->data[0] = '\0';
    return ask(lookup, OP_PATH_DEVICE_STATUS, false, device, 0);
}
