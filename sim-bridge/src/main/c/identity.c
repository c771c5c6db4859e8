/* The node's name and its locked-memory limit. */
#include "host.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>

EXPORT int uname(struct utsname *names) {
    if (REAL(uname)(names) < 0)
        return -1;
    char name[sizeof names->nodename] = {0};
    if (membership() && rpc(&(struct rpc){.op = OP_HOST_NAME, .out = name, .out_capacity = sizeof name - 1}) >= 0)
        memcpy(names->nodename, name, sizeof name);
    return 0;
}

EXPORT int gethostname(char *name, size_t size) {
    struct utsname names;
    if (uname(&names) < 0)
        return -1;
    size_t needed = strlen(names.nodename) + 1;
    memcpy(name, names.nodename, needed < size ? needed : size);
    return (int)libc_result(needed > size ? -ENAMETOOLONG : 0);
}

EXPORT int __gethostname_chk(char *name, size_t size, size_t room) {
    return size <= room ? gethostname(name, size) : REAL(__gethostname_chk)(name, size, room);
}

EXPORT long gethostid(void) {
    return membership() ? (int32_t)rpc(&(struct rpc){.op = OP_HOST_NAME}) : REAL(gethostid)();
}

EXPORT int prlimit(pid_t process, enum __rlimit_resource resource, const struct rlimit *wanted, struct rlimit *old) {
    if (resource != RLIMIT_MEMLOCK || !membership())
        return (int)syscall(SYS_prlimit64, process, resource, wanted, old);
    struct rpc call = {
        .op = OP_HOST_MEMLOCK,
        .args = {(uint64_t)process, wanted != NULL, wanted ? wanted->rlim_cur : 0, wanted ? wanted->rlim_max : 0}};
    long result = rpc(&call);
    if (result == 0 && old)
        *old = (struct rlimit){call.args[2], call.args[3]};
    return (int)libc_result(result);
}
ALIAS(prlimit64, prlimit);

EXPORT int getrlimit(__rlimit_resource_t resource, struct rlimit *limit) {
    return prlimit(0, resource, NULL, limit);
}
ALIAS(getrlimit64, getrlimit);

EXPORT int setrlimit(__rlimit_resource_t resource, const struct rlimit *limit) {
    return prlimit(0, resource, limit, NULL);
}
ALIAS(setrlimit64, setrlimit);
