#include "provider.h"
#include "shim.h"

#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find_libibverbs(struct dl_phdr_info *library, size_t size, void *path) {
    (void)size;
    const char *name = strrchr(library->dlpi_name, '/');
    return name && strncmp(name, "/libibverbs.so", strlen("/libibverbs.so")) == 0 && realpath(library->dlpi_name, path);
}

static bool load_from(const char *folder, const char *below) {
    char pattern[PATH_MAX + 64];
    snprintf(pattern, sizeof pattern, "%s%s/librxe-rdmav*.so", folder, below);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return false;
    /* One that another version of libibverbs left behind does not link. */
    bool loaded = false;
    for (size_t i = 0; i < found.gl_pathc && !loaded; i++)
        loaded = dlopen(found.gl_pathv[i], RTLD_NOW);
    globfree(&found);
    return loaded;
}

void provider_load(void) {
    static atomic_bool tried;
    char path[PATH_MAX];
    if (tried || !dl_iterate_phdr(find_libibverbs, path))
        return;
    const char *folder = dirname(path);
    /* rdma-core's build tree keeps its providers beside the library. */
    bool loaded = load_from(folder, "/libibverbs") || load_from(folder, "");
    if (!atomic_exchange(&tried, true) && !loaded)
        fprintf(
            stderr,
            "fauxbric: the simulated adapters need rdma-core's rxe provider, and %s/libibverbs has none that loads; "
            "install it (on Debian and Ubuntu: apt-get install ibverbs-providers)\n",
            folder);
}
