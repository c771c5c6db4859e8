/* libc's socket calls, each sent to the part that knows its kind of socket. */
#include "sockets.h"
#include "fds.h"
#include "files.h"
#include "idle.h"
#include "inet.h"
#include "netlink.h"

#include <time.h>

EXPORT int socket(int domain, int type, int protocol) {
    if (membership() && domain == AF_NETLINK && netlink_is_simulated(type, protocol))
        return netlink_socket(type, protocol);
    int fd = REAL(socket)(domain, type, protocol);
    fd_forget(fd);
    return fd;
}

EXPORT int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    uint64_t file = file_id(fd);
    return file ? netlink_bind(file, address.__sockaddr__, length) : inet_bind(fd, address.__sockaddr__, length);
}

EXPORT int listen(int fd, int backlog) {
    return inet_prepare_to_listen(fd) < 0 ? -1 : REAL(listen)(fd, backlog);
}

EXPORT int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    uint64_t file = file_id(fd);
    if (file)
        return netlink_connect(file);
    const struct sockaddr *to = address.__sockaddr__;
    union inet_address room;
    return inet_route(fd, TO_CONNECT, &to, &length, &room) < 0 ? -1 : REAL(connect)(fd, to, length);
}

EXPORT int accept4(int fd, __SOCKADDR_ARG address, socklen_t *length, int flags) {
    struct sockaddr_storage real;
    socklen_t size = sizeof real;
    int accepted = REAL(accept4)(fd, (struct sockaddr *)&real, &size, flags);
    fd_forget(accepted);
    if (accepted >= 0 && address.__sockaddr__ && length)
        inet_give_name(accepted, PEER_END, &real, size, address.__sockaddr__, length);
    return accepted;
}

EXPORT int accept(int fd, __SOCKADDR_ARG address, socklen_t *length) {
    return accept4(fd, address, length, 0);
}

static int name_of(int fd, enum inet_end end, struct sockaddr *address, socklen_t *length) {
    /* With no room and no address, a program asks only for the length. */
    if (!length || (!address && *length))
        return (int)libc_result(-EFAULT);
    uint64_t file = file_id(fd);
    if (file)
        return netlink_name(file, end == PEER_END, address, length);
    struct sockaddr_storage real;
    socklen_t size = sizeof real;
    int result = (end == PEER_END ? REAL(getpeername) : REAL(getsockname))(fd, (struct sockaddr *)&real, &size);
    if (result == 0)
        inet_give_name(fd, end, &real, size, address, length);
    return result;
}

EXPORT int getsockname(int fd, __SOCKADDR_ARG address, socklen_t *length) {
    return name_of(fd, LOCAL_END, address.__sockaddr__, length);
}

EXPORT int getpeername(int fd, __SOCKADDR_ARG address, socklen_t *length) {
    return name_of(fd, PEER_END, address.__sockaddr__, length);
}

EXPORT int getsockopt(int fd, int level, int name, void *value, socklen_t *length) {
    uint64_t file = file_id(fd);
    return file ? netlink_get_option(file, level, name, value, length)
                : inet_get_option(fd, level, name, value, length);
}

EXPORT int setsockopt(int fd, int level, int name, const void *value, socklen_t length) {
    uint64_t file = file_id(fd);
    return file ? netlink_set_option(file, level, name, value, length)
                : inet_set_option(fd, level, name, value, length);
}

EXPORT ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
    finish_posting();
    uint64_t file = file_id(fd);
    if (file)
        return netlink_send(file, message);
    if (!message || !message->msg_name)
        return REAL(sendmsg)(fd, message, flags);
    struct msghdr routed = *message;
    const struct sockaddr *to = message->msg_name;
    union inet_address room;
    if (inet_route(fd, TO_SEND, &to, &routed.msg_namelen, &room) < 0)
        return -1;
    routed.msg_name = (void *)to;
    return REAL(sendmsg)(fd, &routed, flags);
}

EXPORT ssize_t sendto(int fd, const void *bytes, size_t size, int flags, __CONST_SOCKADDR_ARG to, socklen_t length) {
    finish_posting();
    if (!to.__sockaddr__ && !file_id(fd))
        return REAL(sendto)(fd, bytes, size, flags, to, length);
    struct msghdr message = {.msg_name = (void *)to.__sockaddr__,
                             .msg_namelen = length,
                             .msg_iov = &(struct iovec){(void *)bytes, size},
                             .msg_iovlen = 1};
    return sendmsg(fd, &message, flags);
}

EXPORT ssize_t send(int fd, const void *bytes, size_t size, int flags) {
    finish_posting();
    return file_id(fd) ? sendto(fd, bytes, size, flags, NULL, 0) : REAL(send)(fd, bytes, size, flags);
}

EXPORT int sendmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags) {
    for (unsigned i = 0; i < count; i++) {
        ssize_t sent = sendmsg(fd, &messages[i].msg_hdr, flags);
        if (sent < 0)
            return i > 0 ? (int)i : -1;
        messages[i].msg_len = (unsigned)sent;
        if ((size_t)sent < total_length(&messages[i].msg_hdr))
            return (int)i + 1;
    }
    return (int)count;
}

EXPORT ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
    uint64_t file = file_id(fd);
    if (file)
        return netlink_receive(fd, file, message, flags);
    if (!message || !message->msg_name)
        return REAL(recvmsg)(fd, message, flags);
    struct sockaddr_storage real;
    struct msghdr roomy = *message;
    roomy.msg_name = &real;
    roomy.msg_namelen = sizeof real;
    ssize_t received = REAL(recvmsg)(fd, &roomy, flags);
    if (received >= 0) {
        message->msg_controllen = roomy.msg_controllen;
        message->msg_flags = roomy.msg_flags;
        inet_give_name(fd, PEER_END, &real, roomy.msg_namelen, message->msg_name, &message->msg_namelen);
    }
    return received;
}

EXPORT ssize_t recvfrom(int fd, void *bytes, size_t size, int flags, __SOCKADDR_ARG from, socklen_t *length) {
    if (!from.__sockaddr__ && !file_id(fd))
        return REAL(recvfrom)(fd, bytes, size, flags, from, length);
    struct msghdr message = {.msg_name = from.__sockaddr__,
                             .msg_namelen = length ? *length : 0,
                             .msg_iov = &(struct iovec){bytes, size},
                             .msg_iovlen = 1};
    ssize_t received = recvmsg(fd, &message, flags);
    if (received >= 0 && length)
        *length = message.msg_namelen;
    return received;
}

EXPORT ssize_t recv(int fd, void *bytes, size_t size, int flags) {
    return file_id(fd) ? recvfrom(fd, bytes, size, flags, NULL, NULL) : REAL(recv)(fd, bytes, size, flags);
}

static bool has_passed(const struct timespec *start, const struct timespec *timeout) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec - start->tv_sec + (now.tv_nsec - start->tv_nsec - timeout->tv_nsec) / 1e9 >= timeout->tv_sec;
}

/* As in the kernel, the timeout is looked at only after each message. */
EXPORT int recvmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags, struct timespec *timeout) {
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (unsigned i = 0; i < count; i++) {
        int waiting = i > 0 && (flags & MSG_WAITFORONE) ? MSG_DONTWAIT : 0;
        ssize_t received = recvmsg(fd, &messages[i].msg_hdr, (flags & ~MSG_WAITFORONE) | waiting);
        if (received < 0)
            return i > 0 ? (int)i : -1;
        messages[i].msg_len = (unsigned)received;
        if (timeout && has_passed(&start, timeout))
            return (int)i + 1;
    }
    return (int)count;
}

EXPORT ssize_t __recv_chk(int fd, void *bytes, size_t size, size_t room, int flags) {
    return size <= room ? recv(fd, bytes, size, flags) : REAL(__recv_chk)(fd, bytes, size, room, flags);
}

EXPORT ssize_t __recvfrom_chk(int fd, void *bytes, size_t size, size_t room, int flags, struct sockaddr *from,
                              socklen_t *length) {
    return size <= room ? recvfrom(fd, bytes, size, flags, from, length)
                        : REAL(__recvfrom_chk)(fd, bytes, size, room, flags, from, length);
}
