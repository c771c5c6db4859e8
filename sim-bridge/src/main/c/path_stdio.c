/* Streams on the node's files. libc's stdio makes its system calls directly, where the shim cannot see them. */
#include "path_open.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int open_flags(const char *mode) {
    int flags = *mode == 'r' ? O_RDONLY : O_WRONLY | O_CREAT;
    if (strchr(mode, '+'))
        flags = (flags & ~O_ACCMODE) | O_RDWR;
    return flags | (strchr(mode, 'e') ? O_CLOEXEC : 0) | (strchr(mode, 'x') ? O_EXCL : 0);
}

static ssize_t read_cookie(void *fd, char *buffer, size_t size) {
    return read((int)(intptr_t)fd, buffer, size);
}

static int seek_cookie(void *fd, off64_t *offset, int whence) {
    *offset = lseek((int)(intptr_t)fd, *offset, whence);
    return *offset < 0 ? -1 : 0;
}

static int close_cookie(void *fd) {
    return close((int)(intptr_t)fd);
}

EXPORT FILE *fdopen(int fd, const char *mode) {
    if (!path_read_error(fd))
        return REAL(fdopen)(fd, mode);
    /* This stream reads through the shim, so it fails with the file's own errno. */
    FILE *stream =
        fopencookie((void *)(intptr_t)fd, mode,
                    (cookie_io_functions_t){.read = read_cookie, .seek = seek_cookie, .close = close_cookie});
    if (stream)
        stream->_fileno = fd;
    return stream;
}

EXPORT FILE *fopen(const char *path, const char *mode) {
    struct lookup lookup;
    int flags = open_flags(mode);
    if (!path_ask(&lookup, OP_PATH_OPEN, AT_FDCWD, path, true, (unsigned)flags))
        return REAL(fopen)(lookup.path, mode);
    int fd = path_open_answer(&lookup, flags);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, mode);
    if (fd >= 0 && !stream)
        close(fd);
    return stream;
}
ALIAS(fopen64, fopen);

EXPORT FILE *freopen(const char *path, const char *mode, FILE *stream) {
    struct lookup lookup;
    int flags = open_flags(mode);
    if (!path_ask(&lookup, OP_PATH_OPEN, AT_FDCWD, path, true, (unsigned)flags))
        return REAL(freopen)(lookup.path, mode, stream);
    int fd = path_open_answer(&lookup, flags);
    int error = errno;
    /* libc resets the stream, or closes it for the empty path; then our descriptor takes its place. */
    stream = REAL(freopen)(fd < 0 ? "" : "/dev/null", mode, stream);
    if (fd < 0) {
        errno = error;
        return NULL;
    }
    if (stream)
        dup3(fd, fileno(stream), flags & O_CLOEXEC);
    close(fd);
    return stream;
}
ALIAS(freopen64, freopen);

EXPORT int fseek(FILE *stream, long offset, int whence) {
    if (offset == 0 && whence == SEEK_SET && stream->_fileno >= 0)
        path_refresh(stream->_fileno);
    return REAL(fseek)(stream, offset, whence);
}
ALIAS(fseeko, fseek);
ALIAS(fseeko64, fseek);

EXPORT void rewind(FILE *stream) {
    if (stream->_fileno >= 0)
        path_refresh(stream->_fileno);
    REAL(rewind)(stream);
}
