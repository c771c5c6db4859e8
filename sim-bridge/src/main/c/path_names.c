/* Links, canonical paths and the working directory. */
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Stands in for the host's answer where that is a stand-in's path, as for /proc/self/cwd. */
static ssize_t read_host_link(struct lookup *lookup, char *target, size_t size) {
    ssize_t length = REAL(readlinkat)(lookup->directory, lookup->path, target, size);
    if (length <= 0 || (size_t)length == size)
        return length;
    *(char *)mempcpy(lookup->data, target, (size_t)length) = '\0';
    if (path_from_stand_in(lookup->data))
        memcpy(target, lookup->data, (size_t)(length = (ssize_t)strlen(lookup->data)));
    return length;
}

EXPORT ssize_t readlinkat(int directory, const char *path, char *target, size_t size) {
    struct lookup lookup;
    if (!path_ask(&lookup, OP_PATH_READ_LINK, directory, path, false, 0) &&
        (*path || !path_ask_fd(&lookup, OP_PATH_READ_LINK, directory, 0)))
        return read_host_link(&lookup, target, size);
    if (lookup.result < 0 || size == 0)
        return libc_result(size ? lookup.result : -EINVAL);
    size_t length = lookup.length < size ? lookup.length : size;
    memcpy(target, lookup.data, length);
    return (ssize_t)length;
}

EXPORT ssize_t readlink(const char *path, char *target, size_t size) {
    return readlinkat(AT_FDCWD, path, target, size);
}

EXPORT ssize_t __readlinkat_chk(int directory, const char *path, char *target, size_t size, size_t room) {
    return size <= room ? readlinkat(directory, path, target, size)
                        : REAL(__readlinkat_chk)(directory, path, target, size, room);
}

EXPORT ssize_t __readlink_chk(const char *path, char *target, size_t size, size_t room) {
    return __readlinkat_chk(AT_FDCWD, path, target, size, room);
}

EXPORT char *realpath(const char *path, char *resolved) {
    struct lookup lookup;
    if (!path_ask(&lookup, OP_PATH_RESOLVE, AT_FDCWD, path, true, 0)) {
        /* dlsym may find the old version of this function, which allocates nothing. */
        char found[PATH_MAX];
        char *result = REAL(realpath)(lookup.path, resolved ? resolved : found);
        if (result)
            path_from_stand_in(result);
        return result == found ? strdup(found) : result;
    }
    if (libc_result(lookup.result) < 0)
        return NULL;
    return resolved ? strcpy(resolved, lookup.data) : strdup(lookup.data);
}

EXPORT char *__realpath_chk(const char *path, char *resolved, size_t room) {
    return room >= PATH_MAX ? realpath(path, resolved) : REAL(__realpath_chk)(path, resolved, room);
}

EXPORT char *canonicalize_file_name(const char *path) {
    return realpath(path, NULL);
}

EXPORT int chdir(const char *path) {
    struct lookup lookup;
    bool on_node = path_ask(&lookup, OP_PATH_OPEN, AT_FDCWD, path, true, O_PATH | O_DIRECTORY);
    if (on_node && lookup.result < 0)
        return (int)libc_result(lookup.result);
    int result = REAL(chdir)(on_node ? lookup.data : lookup.path);
    path_mark(AT_FDCWD);
    return result;
}

EXPORT int fchdir(int fd) {
    int result = REAL(fchdir)(fd);
    path_mark(AT_FDCWD);
    return result;
}

EXPORT char *getcwd(char *buffer, size_t size) {
    char path[PATH_MAX];
    int saved = errno;
    if (syscall(SYS_getcwd, path, sizeof path) < 0 || !path_from_stand_in(path)) {
        errno = saved;
        return REAL(getcwd)(buffer, size);
    }
    if (!buffer && !size)
        return strdup(path);
    if (strlen(path) >= size) {
        errno = size ? ERANGE : EINVAL;
        return NULL;
    }
    buffer = buffer ? buffer : malloc(size);
    return buffer ? strcpy(buffer, path) : NULL;
}

EXPORT char *__getcwd_chk(char *buffer, size_t size, size_t room) {
    return size <= room ? getcwd(buffer, size) : REAL(__getcwd_chk)(buffer, size, room);
}

EXPORT char *get_current_dir_name(void) {
    char *path = REAL(get_current_dir_name)();
    if (path)
        path_from_stand_in(path);
    return path;
}
