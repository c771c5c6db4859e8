/* Reaches the node's tree by each of libc's routes, and prints what each gave. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ADAPTER "/sys/class/infiniband/mlx5_0"

static void show(const char *route, int fd) {
    char text[64] = {0};
    if (fd < 0 || read(fd, text, sizeof text - 1) < 0)
        snprintf(text, sizeof text, "%s\n", strerrorname_np(errno));
    printf("%s %s", route, text);
    close(fd);
}

static void show_stream(const char *route, FILE *stream) {
    char text[64];
    if (!fgets(text, sizeof text, stream))
        snprintf(text, sizeof text, "%s\n", ferror(stream) ? strerrorname_np(errno) : "end");
    printf("%s %s", route, text);
    fclose(stream);
}

static int visited;

static int visit(const char *path, const struct stat *status, int kind, struct FTW *place) {
    visited += kind == FTW_F && S_ISREG(status->st_mode) && place->level == 2 && !strcmp(path + place->base, "state");
    return 0;
}

static void *read_often(void *wrong) {
    for (int i = 0; i < 200; i++) {
        char text[8] = {0};
        int fd = open(ADAPTER "/node_type", O_RDONLY);
        *(int *)wrong += read(fd, text, sizeof text - 1) < 0 || strcmp(text, "1: CA\n") != 0;
        close(fd);
    }
    return NULL;
}

int main(void) {
    show("slashes", open("//usr/../sys//class/./infiniband/mlx5_0/ports/../node_type", O_RDONLY));
    show("from-root", openat(open("/", O_PATH), "sys/class/infiniband/mlx5_0/node_type", O_RDONLY));
    show("from-proc", openat(open("/proc", O_RDONLY), "sys/kernel/hostname", O_RDONLY));
    int ports = open(ADAPTER "/ports", O_RDONLY | O_DIRECTORY);
    show("from-copy", openat(dup(ports), "../node_type", O_RDONLY));
    show("from-opendir", openat(dirfd(opendir(ADAPTER)), "node_type", O_RDONLY));
    show("write", open(ADAPTER "/node_desc", O_WRONLY));
    show("create", creat(ADAPTER "/new", 0644));
    show("not-a-directory", open(ADAPTER "/node_type/", O_RDONLY));
    show("no-follow", open(ADAPTER, O_RDONLY | O_NOFOLLOW));
    show("failing", open(ADAPTER "/hw_rev", O_RDONLY));
    show_stream("fopen", fopen(ADAPTER "/node_type", "r"));
    show_stream("freopen", freopen(ADAPTER "/node_type", "r", fopen("/dev/null", "r")));
    show_stream("failing-fopen", fopen(ADAPTER "/hw_rev", "r"));
    show_stream("failing-fdopen", fdopen(open(ADAPTER "/hw_rev", O_RDONLY), "r"));

    struct dirent **entries;
    int count = scandir(ADAPTER "/ports", &entries, NULL, alphasort);
    printf("scandir %d %s\n", count, entries[count - 1]->d_name);
    glob_t found;
    printf("glob %s\n", glob("/sys/class/infiniband/*/ports/*/sta?e", 0, NULL, &found) ? "" : found.gl_pathv[0]);
    int walked = nftw(ADAPTER "/ports", visit, 8, FTW_PHYS);
    printf("nftw %d %d\n", walked, visited);

    struct stat by_path, by_fd;
    struct statx extended;
    struct statfs system;
    stat(ADAPTER "/node_type", &by_path);
    fstat(open(ADAPTER "/node_type", O_RDONLY), &by_fd);
    syscall(SYS_statx, ports, "../node_type", 0, STATX_BASIC_STATS, &extended);
    fstatfs(ports, &system);
    printf("stat %o %ld %d %d %lx\n", by_path.st_mode, by_path.st_size, memcmp(&by_path, &by_fd, sizeof by_fd),
           extended.stx_ino == by_path.st_ino, system.f_type);
    printf("access %d %d\n", access(ADAPTER "/node_type", R_OK), euidaccess(ADAPTER "/node_type", W_OK));

    char resolved[PATH_MAX], here[PATH_MAX];
    printf("cwd %d\n", fchdir(ports) == 0 && realpath(ADAPTER "/ports", resolved) && getcwd(here, sizeof here) &&
                           strcmp(resolved, here) == 0 && strncmp(here, "/sys/devices/pci", 16) == 0);
    show("relative", open("1/state", O_RDONLY));

    pthread_t threads[4];
    int wrong[4] = {0};
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, read_often, &wrong[i]);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    printf("threads %d\n", wrong[0] + wrong[1] + wrong[2] + wrong[3]);
    fflush(stdout);
    _exit(0);
}
