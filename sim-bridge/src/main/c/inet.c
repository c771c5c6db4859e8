#include "inet.h"
#include "fds.h"
#include "interfaces.h"
#include "rpc.h"
#include "sockets.h"

#include <net/if.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef SO_BINDTOIFINDEX
#define SO_BINDTOIFINDEX 62
#endif

enum { OP_PLACE = 128, OP_BOUND, OP_ROUTE, OP_LOCAL_NAME, OP_PEER_NAME };

/* The kernel takes a sockaddr_in6 that ends before its scope. */
enum { SHORTEST_IN6 = offsetof(struct sockaddr_in6, sin6_scope_id) };

struct query {
    union inet_address own;     /* the socket's real address */
    union inet_address subject; /* the one that the call is about */
};

static bool is_inet(int family) {
    return family == AF_INET || family == AF_INET6;
}

static bool read_end(long call, int fd, union inet_address *address) {
    int saved = errno;
    *address = (union inet_address){.v6 = {0}};
    bool found = syscall(call, fd, address, &(socklen_t){sizeof *address}) == 0 && is_inet(address->any.sa_family);
    errno = saved;
    return found;
}

static int host_option(int fd, int level, int name) {
    int value = 0;
    syscall(SYS_getsockopt, fd, level, name, &value, &(socklen_t){sizeof value});
    return value;
}

static void clear_host_option(int fd, int level, int name) {
    int saved = errno;
    syscall(SYS_setsockopt, fd, level, name, &(int){0}, sizeof(int));
    errno = saved;
}

static struct fd_entry hidden_options(int fd) {
    struct fd_entry entry = fd_entry(fd);
    return entry.kind == FD_INET ? entry : (struct fd_entry){.kind = FD_INET};
}

static bool is_v6_only(int fd, const struct query *query) {
    return query->own.any.sa_family == AF_INET6 && (hidden_options(fd).flags || host_option(fd, SOL_IPV6, IPV6_V6ONLY));
}

/* Returns the length of the answer, 0 if the call is the host's, or -errno. */
static long ask(uint32_t op, int fd, const struct query *query, bool implicit, union inet_address *answer) {
    return rpc(&(struct rpc){.op = op,
                             .args = {(uint64_t)host_option(fd, SOL_SOCKET, SO_TYPE),
                                      (uint64_t)host_option(fd, SOL_SOCKET, SO_PROTOCOL), is_v6_only(fd, query),
                                      hidden_options(fd).id, implicit},
                             .in = query,
                             .in_length = sizeof *query,
                             .out = answer,
                             .out_capacity = answer ? sizeof *answer : 0});
}

/* False for what is no IP socket and address, which the kernel can take or refuse as it is. */
static bool prepare(struct query *query, int fd, const struct sockaddr *address, socklen_t length) {
    if (!membership() || !address || length < sizeof(struct sockaddr_in) ||
        !(is_inet(address->sa_family) || address->sa_family == AF_UNSPEC) ||
        (address->sa_family == AF_INET6 && length < SHORTEST_IN6) || !read_end(SYS_getsockname, fd, &query->own))
        return false;
    query->subject = (union inet_address){.v6 = {0}};
    memcpy(&query->subject, address, length < sizeof query->subject ? length : sizeof query->subject);
    /* Linux reads an address of no family as one of the socket's own. */
    if (address->sa_family == AF_UNSPEC)
        query->subject.any.sa_family = query->own.any.sa_family;
    return true;
}

/* Returns 1 once the socket is bound on its node, 0 if the address is the host's, or -1 with errno. */
static int bind_on_node(int fd, struct query *query, bool implicit) {
    union inet_address real;
    long length = libc_result(ask(OP_PLACE, fd, query, implicit, &real));
    if (length <= 0)
        return (int)length;
    /* An alias is an IPv4 address, and the server knows a socket by its port. */
    if (is_v6_only(fd, query)) {
        fd_set_entry(fd, (struct fd_entry){.kind = FD_INET, .flags = true, .id = hidden_options(fd).id});
        clear_host_option(fd, SOL_IPV6, IPV6_V6ONLY);
    }
    clear_host_option(fd, SOL_IP, IP_BIND_ADDRESS_NO_PORT);
    if (syscall(SYS_bind, fd, &real, length) < 0 || !read_end(SYS_getsockname, fd, &query->own))
        return -1;
    return libc_result(ask(OP_BOUND, fd, query, implicit, NULL)) < 0 ? -1 : 1;
}

static int bind_to_wildcard(int fd, union inet_address *own, bool implicit) {
    struct query query = {.own = *own, .subject.v6.sin6_family = own->any.sa_family};
    int result = bind_on_node(fd, &query, implicit);
    int saved = errno;
    /* Another thread that sends on the same socket may have come first. */
    if (read_end(SYS_getsockname, fd, own) && own->v4.sin_port)
        return 0;
    errno = saved;
    return result < 0 ? -1 : 0;
}

int inet_bind(int fd, const struct sockaddr *address, socklen_t length) {
    struct query query;
    int bound = prepare(&query, fd, address, length) ? bind_on_node(fd, &query, false) : 0;
    return bound == 0 ? REAL(bind)(fd, address, length) : bound < 0 ? -1 : 0;
}

int inet_prepare_to_listen(int fd) {
    union inet_address own;
    bool unbound = membership() && read_end(SYS_getsockname, fd, &own) && !own.v4.sin_port;
    return unbound ? bind_to_wildcard(fd, &own, false) : 0;
}

int inet_route(int fd, enum inet_use use, const struct sockaddr **address, socklen_t *length,
               union inet_address *room) {
    struct query query;
    /* To connect to no family is to disconnect. */
    if (!prepare(&query, fd, *address, *length) || (use == TO_CONNECT && (*address)->sa_family == AF_UNSPEC))
        return 0;
    long result = ask(OP_ROUTE, fd, &query, false, room);
    if (result == -ENOTCONN) {
        if (bind_to_wildcard(fd, &query.own, true) < 0)
            return -1;
        result = ask(OP_ROUTE, fd, &query, false, room);
    }
    if (result > 0) {
        *address = &room->any;
        *length = (socklen_t)result;
    }
    return libc_result(result) < 0 ? -1 : 0;
}

static bool is_loopback4(const union inet_address *address) {
    const struct in6_addr *six = &address->v6.sin6_addr;
    return address->any.sa_family == AF_INET ? ntohl(address->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET
                                             : IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == IN_LOOPBACKNET;
}

void inet_give_name(int fd, enum inet_end end, const struct sockaddr_storage *real, socklen_t length, void *to,
                    socklen_t *room) {
    struct query query = {0};
    union inet_address simulated;
    long answered = 0;
    if (membership() && length >= sizeof(struct sockaddr_in) && is_inet(real->ss_family)) {
        union inet_address *given = end == LOCAL_END ? &query.own : &query.subject;
        memcpy(given, real, length < sizeof *given ? length : sizeof *given);
        if (is_loopback4(given)) {
            if (end == LOCAL_END)
                read_end(SYS_getpeername, fd, &query.subject);
            else
                read_end(SYS_getsockname, fd, &query.own);
            answered = ask(end == LOCAL_END ? OP_LOCAL_NAME : OP_PEER_NAME, fd, &query, false, &simulated);
        }
    }
    if (answered > 0)
        give_back(&simulated, (socklen_t)answered, to, room);
    else
        give_back(real, length, to, room);
}

static bool is_device_option(int fd, int level, int name) {
    union inet_address own;
    return level == SOL_SOCKET && (name == SO_BINDTODEVICE || name == SO_BINDTOIFINDEX) && membership() &&
           read_end(SYS_getsockname, fd, &own);
}

/* A simulated interface may share its name with a real one, so the kernel never hears of it. */
int inet_set_option(int fd, int level, int name, const void *value, socklen_t length) {
    if (!is_device_option(fd, level, name))
        return REAL(setsockopt)(fd, level, name, value, length);
    char device[IF_NAMESIZE] = {0};
    long index;
    if (name == SO_BINDTODEVICE) {
        memcpy(device, value, length < sizeof device ? length : sizeof device - 1);
        index = device[0] ? interface_index(device) : 0;
    } else {
        index = length < sizeof(int) || *(const int *)value < 0 ? -EINVAL : *(const int *)value;
    }
    if (libc_result(index) < 0)
        return -1;
    fd_set_entry(fd, (struct fd_entry){.kind = FD_INET, .flags = hidden_options(fd).flags, .id = (uint64_t)index});
    return 0;
}

int inet_get_option(int fd, int level, int name, void *value, socklen_t *length) {
    struct fd_entry hidden = hidden_options(fd);
    if (hidden.flags && level == SOL_IPV6 && name == IPV6_V6ONLY) {
        give_int(1, value, length);
    } else if (!hidden.id || !is_device_option(fd, level, name)) {
        return REAL(getsockopt)(fd, level, name, value, length);
    } else if (name == SO_BINDTOIFINDEX) {
        give_int((int)hidden.id, value, length);
    } else {
        long size = libc_result(*length < IF_NAMESIZE ? -EINVAL : interface_name((unsigned)hidden.id, value));
        if (size < 0)
            return -1;
        *length = (socklen_t)size;
    }
    return 0;
}
