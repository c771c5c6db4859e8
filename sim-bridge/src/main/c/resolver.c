/* Host names. The cluster's are answered by the server and never reach DNS. See NameService.java. */
#include "inet.h"
#include "interfaces.h"
#include "rpc.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OP_RESOLVE = 136, OP_REVERSE, OP_FAMILIES };
enum { MAX_HOSTS = 16 };

struct host {
    uint32_t family;
    struct in6_addr address;
    char name[108];
};

/* These two return the number of hosts, 0 for what is not the cluster's, or -errno. */
static long resolve(const char *name, int family, struct host hosts[MAX_HOSTS]) {
    if (!membership() || !name)
        return 0;
    long bytes = rpc(&(struct rpc){.op = OP_RESOLVE,
                                   .args = {(uint64_t)family},
                                   .in = name,
                                   .in_length = strnlen(name, NI_MAXHOST),
                                   .out = hosts,
                                   .out_capacity = MAX_HOSTS * sizeof *hosts});
    long count = bytes / (long)sizeof *hosts;
    return bytes < 0 ? bytes : count < MAX_HOSTS ? count : MAX_HOSTS;
}

static size_t address_bytes(int family) {
    return family == AF_INET ? sizeof(struct in_addr) : sizeof(struct in6_addr);
}

static long reverse(const void *address, size_t length, int family, struct host *host) {
    if (!membership() || (family != AF_INET && family != AF_INET6) || length != address_bytes(family))
        return 0;
    long bytes = rpc(
        &(struct rpc){.op = OP_REVERSE, .in = address, .in_length = length, .out = host, .out_capacity = sizeof *host});
    return bytes > 0 ? 1 : bytes;
}

/* libc builds each entry from the address as a number, so its freeaddrinfo can free them. */
static int list_hosts(const struct host *hosts, long count, const char *service, struct addrinfo hints,
                      struct addrinfo **list) {
    bool named = hints.ai_flags & AI_CANONNAME;
    hints.ai_flags = (hints.ai_flags | AI_NUMERICHOST) & ~AI_CANONNAME;
    int error = EAI_NONAME;
    struct addrinfo **end = list;
    *list = NULL;
    for (long i = 0; i < count; i++) {
        char number[INET6_ADDRSTRLEN];
        inet_ntop((int)hosts[i].family, &hosts[i].address, number, sizeof number);
        int result = REAL(getaddrinfo)(number, service, &hints, end);
        if (result != 0 && result != EAI_ADDRFAMILY)
            error = result;
        while (*end)
            end = &(*end)->ai_next;
    }
    if (*list && named)
        (*list)->ai_canonname = strdup(hosts->name);
    return *list ? 0 : error;
}

static bool is_number(const char *name) {
    struct in_addr address;
    return strchr(name, ':') || inet_aton(name, &address);
}

/* libc would look for the interface of fe80::1%eth1 on the host. */
static int list_number(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **list) {
    const char *scope = name ? strchr(name, '%') : NULL;
    if (!scope || strspn(scope + 1, "0123456789") == strlen(scope + 1))
        return REAL(getaddrinfo)(name, service, hints, list);
    char numbered[NI_MAXHOST];
    long index = interface_index(scope + 1);
    snprintf(numbered, sizeof numbered, "%.*s%%%ld", (int)(scope - name), name, index);
    return index < 0 ? EAI_NONAME : REAL(getaddrinfo)(numbered, service, hints, list);
}

EXPORT int getaddrinfo(const char *name, const char *service, const struct addrinfo *given, struct addrinfo **list) {
    if (!membership())
        return REAL(getaddrinfo)(name, service, given, list);
    struct addrinfo hints = given ? *given : (struct addrinfo){.ai_flags = AI_V4MAPPED | AI_ADDRCONFIG};
    struct host hosts[MAX_HOSTS];
    bool number = !name || is_number(name);
    long count = number || (hints.ai_flags & AI_NUMERICHOST) ? 0 : resolve(name, AF_UNSPEC, hosts);
    if (count < 0)
        return count == -ENOENT ? EAI_NONAME : EAI_FAIL;
    if (count == 0 && !number)
        return REAL(getaddrinfo)(name, service, given, list);
    if (hints.ai_flags & AI_ADDRCONFIG) {
        hints.ai_flags &= ~AI_ADDRCONFIG;
        long only = rpc(&(struct rpc){.op = OP_FAMILIES});
        if (only > 0 && hints.ai_family != AF_UNSPEC && hints.ai_family != only)
            return EAI_NONAME;
        if (only > 0)
            hints.ai_family = (int)only;
    }
    return number ? list_number(name, service, &hints, list) : list_hosts(hosts, count, service, hints, list);
}

EXPORT int getnameinfo(const struct sockaddr *address, socklen_t length, char *name, socklen_t name_room, char *service,
                       socklen_t service_room, int flags) {
    const union inet_address *inet = (const union inet_address *)address;
    struct host host;
    long found = 0;
    if (address && name && name_room && !(flags & NI_NUMERICHOST) && length >= sizeof inet->v4) {
        if (address->sa_family == AF_INET)
            found = reverse(&inet->v4.sin_addr, sizeof inet->v4.sin_addr, AF_INET, &host);
        else if (length >= sizeof inet->v6)
            found = reverse(&inet->v6.sin6_addr, sizeof inet->v6.sin6_addr, address->sa_family, &host);
    }
    if (found <= 0)
        return REAL(getnameinfo)(address, length, name, name_room, service, service_room,
                                 found < 0 ? flags | NI_NUMERICHOST : flags);
    if (strlen(host.name) >= name_room)
        return EAI_OVERFLOW;
    strcpy(name, host.name);
    return service ? REAL(getnameinfo)(address, length, NULL, 0, service, service_room, flags & ~NI_NAMEREQD) : 0;
}

/* What a struct hostent points to. */
struct hostent_parts {
    char *aliases[1];
    char *addresses[MAX_HOSTS + 1];
    struct in6_addr values[MAX_HOSTS];
    char name[sizeof((struct host *)0)->name];
};

static struct hostent *fill(const struct host *hosts, long count, struct hostent *entry, struct hostent_parts *parts) {
    *parts = (struct hostent_parts){0};
    memcpy(parts->name, hosts->name, sizeof parts->name);
    for (long i = 0; i < count; i++) {
        parts->values[i] = hosts[i].address;
        parts->addresses[i] = (char *)&parts->values[i];
    }
    *entry = (struct hostent){parts->name, parts->aliases, (int)hosts->family, (int)address_bytes((int)hosts->family),
                              parts->addresses};
    return entry;
}

static struct hostent *answer(const struct host *hosts, long count) {
    static struct hostent entry;
    static struct hostent_parts parts;
    if (count < 0)
        h_errno = HOST_NOT_FOUND;
    return count < 0 ? NULL : fill(hosts, count, &entry, &parts);
}

static int answer_in(const struct host *hosts, long count, struct hostent *entry, char *buffer, size_t room,
                     struct hostent **result, int *error) {
    size_t padding = -(uintptr_t)buffer % _Alignof(struct hostent_parts);
    *result = NULL;
    if (count < 0) {
        *error = HOST_NOT_FOUND;
    } else if (room < padding + sizeof(struct hostent_parts)) {
        *error = NETDB_INTERNAL;
        return errno = ERANGE;
    } else {
        *result = fill(hosts, count, entry, (struct hostent_parts *)(buffer + padding));
    }
    return 0;
}

EXPORT struct hostent *gethostbyname2(const char *name, int family) {
    struct host hosts[MAX_HOSTS];
    long count = resolve(name, family, hosts);
    return count ? answer(hosts, count) : REAL(gethostbyname2)(name, family);
}

EXPORT struct hostent *gethostbyname(const char *name) {
    return gethostbyname2(name, AF_INET);
}

EXPORT int gethostbyname2_r(const char *name, int family, struct hostent *entry, char *buffer, size_t room,
                            struct hostent **result, int *error) {
    struct host hosts[MAX_HOSTS];
    long count = resolve(name, family, hosts);
    return count ? answer_in(hosts, count, entry, buffer, room, result, error)
                 : REAL(gethostbyname2_r)(name, family, entry, buffer, room, result, error);
}

EXPORT int gethostbyname_r(const char *name, struct hostent *entry, char *buffer, size_t room, struct hostent **result,
                           int *error) {
    return gethostbyname2_r(name, AF_INET, entry, buffer, room, result, error);
}

EXPORT struct hostent *gethostbyaddr(const void *address, socklen_t length, int family) {
    struct host host;
    long count = reverse(address, length, family, &host);
    return count ? answer(&host, count) : REAL(gethostbyaddr)(address, length, family);
}

EXPORT int gethostbyaddr_r(const void *address, socklen_t length, int family, struct hostent *entry, char *buffer,
                           size_t room, struct hostent **result, int *error) {
    struct host host;
    long count = reverse(address, length, family, &host);
    return count ? answer_in(&host, count, entry, buffer, room, result, error)
                 : REAL(gethostbyaddr_r)(address, length, family, entry, buffer, room, result, error);
}
