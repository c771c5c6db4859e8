#include "netlink.h"
#include "files.h"
#include "provider.h"
#include "sockets.h"

#include <linux/netlink.h>
#include <stdlib.h>
#include <string.h>

enum { OP_SOCKET = 96, OP_BIND, OP_NAME, OP_RECEIVE, OP_GET_OPTION, OP_SET_OPTION };

bool netlink_is_simulated(int type, int protocol) {
    int kind = type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
    return (kind == SOCK_RAW || kind == SOCK_DGRAM) && (protocol == NETLINK_RDMA || protocol == NETLINK_ROUTE);
}

int netlink_socket(int type, int protocol) {
    /* libibverbs makes this socket just before it matches devices with providers. */
    if (protocol == NETLINK_RDMA)
        provider_load();
    return (int)libc_result(rpc(&(struct rpc){.op = OP_SOCKET, .args = {(uint64_t)type, (uint64_t)protocol}}));
}

int netlink_bind(uint64_t file, const struct sockaddr *address, socklen_t length) {
    const struct sockaddr_nl *wanted = (const struct sockaddr_nl *)address;
    if (length < sizeof *wanted || wanted->nl_family != AF_NETLINK)
        return (int)libc_result(-EINVAL);
    return (int)libc_result(rpc(&(struct rpc){.op = OP_BIND, .args = {file, wanted->nl_pid, wanted->nl_groups}}));
}

int netlink_connect(uint64_t file) {
    /* The kernel is the only peer, so this just checks that the file is a socket. */
    return (int)libc_result(rpc(&(struct rpc){.op = OP_NAME, .args = {file}}));
}

int netlink_name(uint64_t file, bool peer, struct sockaddr *address, socklen_t *length) {
    struct rpc call = {.op = OP_NAME, .args = {file}};
    if (libc_result(rpc(&call)) < 0)
        return -1;
    struct sockaddr_nl name = {.nl_family = AF_NETLINK};
    if (!peer) {
        name.nl_pid = (uint32_t)call.args[0];
        name.nl_groups = (uint32_t)call.args[1];
    }
    give_back(&name, sizeof name, address, length);
    return 0;
}

int netlink_get_option(uint64_t file, int level, int name, void *value, socklen_t *length) {
    struct rpc call = {.op = OP_GET_OPTION, .args = {file, (uint64_t)level, (uint64_t)name}};
    if (libc_result(rpc(&call)) < 0)
        return -1;
    give_int((int)call.args[0], value, length);
    return 0;
}

int netlink_set_option(uint64_t file, int level, int name, const void *value, socklen_t length) {
    struct rpc call = {.op = OP_SET_OPTION, .args = {file, (uint64_t)level, (uint64_t)name}};
    if (length >= sizeof(int))
        memcpy(&call.args[3], value, sizeof(int));
    return (int)libc_result(rpc(&call));
}

ssize_t netlink_send(uint64_t file, const struct msghdr *message) {
    size_t total = total_length(message), at = 0;
    char *bytes = total <= RPC_DATA_BYTES ? malloc(total + 1) : NULL;
    if (!bytes)
        return libc_result(-EMSGSIZE);
    for (size_t i = 0; i < message->msg_iovlen; at += message->msg_iov[i++].iov_len)
        memcpy(bytes + at, message->msg_iov[i].iov_base, message->msg_iov[i].iov_len);
    long result = rpc(&(struct rpc){.op = OP_FILE_WRITE, .args = {file}, .in = bytes, .in_length = total});
    free(bytes);
    return libc_result(result);
}

static void scatter(const char *bytes, size_t length, const struct iovec *part) {
    for (size_t at = 0; at < length; at += part++->iov_len)
        memcpy(part->iov_base, bytes + at, length - at < part->iov_len ? length - at : part->iov_len);
}

ssize_t netlink_receive(int fd, uint64_t file, struct msghdr *message, int flags) {
    size_t room = total_length(message);
    char *bytes = malloc(room + 1);
    if (!bytes)
        return -1;
    struct rpc call = {.op = OP_RECEIVE, .args = {file, flags & MSG_PEEK}, .out = bytes, .out_capacity = room};
    long length = file_wait(fd, &call, !(flags & MSG_DONTWAIT));
    if (length >= 0) {
        size_t taken = (size_t)length < room ? (size_t)length : room;
        scatter(bytes, taken, message->msg_iov);
        struct sockaddr_nl kernel = {.nl_family = AF_NETLINK};
        if (message->msg_name)
            give_back(&kernel, sizeof kernel, message->msg_name, &message->msg_namelen);
        message->msg_controllen = 0;
        message->msg_flags = taken < (size_t)length ? MSG_TRUNC : 0;
        length = flags & MSG_TRUNC ? length : (long)taken;
    }
    free(bytes);
    return libc_result(length);
}
