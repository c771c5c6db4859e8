/* A user's own preloaded library, which reports each file that is opened and passes the call on. */
#include <dlfcn.h>
#include <stdio.h>

int open(const char *path, int flags, int mode) {
    dprintf(1, "opening %s\n", path);
    return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, "open"))(path, flags, mode);
}
