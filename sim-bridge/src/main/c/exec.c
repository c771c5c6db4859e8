/*
 * Keeps a child in the cluster when it is started with an emptied environment, as by `env -i`. One that still has
 * FAUXBRIC_SERVER is left alone, so dropping LD_PRELOAD on purpose works. All is on the stack, for children of vfork.
 */
#include "bypass.h"

#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

#define PRELOAD "LD_PRELOAD="

static const char *const names[] = {"FAUXBRIC_SERVER=", "FAUXBRIC_NODE=", "FAUXBRIC_BUILD=", "HWLOC_COMPONENTS="};
enum { KEPT = sizeof names / sizeof *names };

/* Copies, since programs overwrite their first environment to change their title. */
static char kept[KEPT][PATH_MAX];
static const char *shim;

static char *find(char *const *environment, const char *name) {
    for (; environment && *environment; environment++)
        if (strncmp(*environment, name, strlen(name)) == 0)
            return *environment;
    return NULL;
}

__attribute__((constructor)) static void remember_environment(void) {
    if (!membership())
        return;
    shim = shim_path();
    for (int i = 0; i < KEPT; i++) {
        const char *variable = find(environ, names[i]);
        if (variable && strlen(variable) < PATH_MAX)
            strcpy(kept[i], variable);
    }
}

static size_t count(char *const *list) {
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

static char *const *restore(char *const *given, char **restored, char *preload) {
    const char *theirs = find(given, PRELOAD);
    char *end = stpcpy(preload, theirs ? theirs : PRELOAD);
    if (!strstr(preload, shim))
        stpcpy(stpcpy(end, end[-1] == '=' ? "" : ":"), shim);
    char **next = restored;
    for (char *const *each = given; each && *each; each++)
        if (*each != theirs)
            *next++ = *each;
    for (int i = 0; i < KEPT; i++)
        if (kept[i][0] && !find(given, names[i]))
            *next++ = kept[i];
    *next++ = preload;
    *next = NULL;
    return restored;
}

/* The result lasts until the calling function returns. */
#define IN_CLUSTER(given)                                                                                              \
    (!shim || find(given, names[0]) ? (given)                                                                          \
                                    : restore(given, alloca((count(given) + KEPT + 2) * sizeof(char *)),               \
                                              alloca(strlen(find(given, PRELOAD) ?: PRELOAD) + strlen(shim) + 2)))

/* Passes the environment through. One without the shim is the user's choice of the host. */
static char *const *checked(const char *file, char *const arguments[], enum start how, char *const *environment) {
    if (shim && strstr(find(environment, PRELOAD) ?: "", shim))
        bypass_check(file, arguments, how);
    return environment;
}

EXPORT int execve(const char *path, char *const arguments[], char *const environment[]) {
    return REAL(execve)(path, arguments, checked(path, arguments, BY_PATH, IN_CLUSTER(environment)));
}

EXPORT int execvpe(const char *file, char *const arguments[], char *const environment[]) {
    return REAL(execvpe)(file, arguments, checked(file, arguments, BY_SEARCH, IN_CLUSTER(environment)));
}

EXPORT int fexecve(int fd, char *const arguments[], char *const environment[]) {
    return REAL(fexecve)(fd, arguments, IN_CLUSTER(environment));
}

EXPORT int execveat(int directory, const char *path, char *const arguments[], char *const environment[], int flags) {
    return (int)syscall(SYS_execveat, directory, path, arguments, IN_CLUSTER(environment), flags);
}

EXPORT int execv(const char *path, char *const arguments[]) {
    return execve(path, arguments, environ);
}

EXPORT int execvp(const char *file, char *const arguments[]) {
    return execvpe(file, arguments, environ);
}

#define EXEC_WITH_LIST(name, with_array, environment)                                                                  \
    EXPORT int name(const char *file, const char *first, ...) {                                                        \
        va_list list;                                                                                                  \
        size_t length = 1;                                                                                             \
        va_start(list, first);                                                                                         \
        for (const char *each = first; each; each = va_arg(list, char *))                                              \
            length++;                                                                                                  \
        va_end(list);                                                                                                  \
        char *arguments[length];                                                                                       \
        va_start(list, first);                                                                                         \
        for (size_t i = 0; i < length; i++)                                                                            \
            arguments[i] = i ? va_arg(list, char *) : (char *)first;                                                   \
        char **variables = environment;                                                                                \
        va_end(list);                                                                                                  \
        return with_array(file, arguments, variables);                                                                 \
    }

EXEC_WITH_LIST(execl, execve, environ)
EXEC_WITH_LIST(execlp, execvpe, environ)
EXEC_WITH_LIST(execle, execve, va_arg(list, char **))

#define SPAWN(name, how)                                                                                               \
    EXPORT int name(pid_t *child, const char *file, const posix_spawn_file_actions_t *actions,                         \
                    const posix_spawnattr_t *attributes, char *const arguments[], char *const environment[]) {         \
        return REAL_VERSION(name, "GLIBC_2.15")(child, file, actions, attributes, arguments,                           \
                                                checked(file, arguments, how, IN_CLUSTER(environment)));               \
    }

SPAWN(posix_spawn, BY_PATH)
SPAWN(posix_spawnp, BY_SEARCH)
