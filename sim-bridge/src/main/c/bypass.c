/* Most static and Go programs are helpers that never look for a device, so only those that may are named at once. */
#include "bypass.h"
#include "elf_file.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

/* A link in the run's folder, which RunFolder.java reads. */
#define SUSPECT "bypassing-program"

static bool is_program(const char *path) {
    struct stat status;
    return syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0 && S_ISREG(status.st_mode) &&
           (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH));
}

/* Gives the program that exec will start, or NULL. `found` holds PATH_MAX bytes. */
static const char *locate(const char *file, enum start how, char *found) {
    if (!(how & BY_SEARCH) || strchr(file, '/'))
        return is_program(file) ? file : NULL;
    for (const char *folder = getenv("PATH") ?: "/bin:/usr/bin", *end;; folder = end + 1) {
        end = strchrnul(folder, ':');
        size_t length = (size_t)(end - folder);
        if (length + 1 + strlen(file) < PATH_MAX) {
            strcpy(stpcpy(mempcpy(found, folder, length), length ? "/" : ""), file);
            if (is_program(found))
                return found;
        }
        if (!*end)
            return NULL;
    }
}

static bool has_mounted_tree(void) {
    struct statfs system;
    return syscall(SYS_statfs, "/sys", &system) == 0 && system.f_type == FUSE_SUPER_MAGIC;
}

static bool seeks_devices(const struct elf_file *program, char *const arguments[]) {
    for (; arguments && *arguments; arguments++)
        if (strstr(*arguments, "/sys/class/infiniband"))
            return true;
    /* Go programs often join a path from its parts. The word alone is no sign: busybox has it, for ifconfig. */
    return elf_mentions(program, "class/infiniband") ||
           (program->is_go && elf_mentions(program, "infiniband") && elf_mentions(program, "/sys/class"));
}

static void note_suspect(const char *file) {
    char link[PATH_MAX];
    size_t length = (size_t)(strrchr(shim_path(), '/') + 1 - shim_path());
    if (length + sizeof SUSPECT <= sizeof link) {
        strcpy(mempcpy(link, shim_path(), length), SUSPECT);
        syscall(SYS_symlinkat, file, AT_FDCWD, link);
    }
}

void bypass_check(const char *file, char *const arguments[], enum start how) {
    int saved = errno;
    char found[PATH_MAX];
    const char *path = file ? locate(file, how, found) : NULL;
    struct elf_file program;
    if (path && elf_open(&program, path)) {
        if ((program.is_static || program.is_go) && !has_mounted_tree()) {
            if ((program.is_go && (how & AS_COMMAND)) || seeks_devices(&program, arguments))
                SAY(file, program.is_go ? " is a Go program" : " is statically linked",
                    ", so it reads this machine's /sys and not the node's; start it under 'fauxbric run --mount'");
            else if (program.is_go || (how & AS_COMMAND))
                note_suspect(file);
        }
        elf_close(&program);
    }
    errno = saved;
}
