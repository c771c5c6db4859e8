/* libc's socket calls, each sent to the part that knows its kind of socket. */
#include "fds.h"
#include "files.h"
#include "netlink.h"

EXPORT int socket(int domain, int type, int protocol) {
    if (membership() && domain == AF_NETLINK && netlink_is_simulated(type, protocol))
        return netlink_socket(type, protocol);
    int fd = REAL(socket)(domain, type, protocol);
    fd_forget(fd);
    return fd;
}

EXPORT int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    uint64_t file = file_id(fd);
    return file ? netlink_bind(file, address.__sockaddr__, length) : REAL(bind)(fd, address, length);
}

EXPORT int getsockname(int fd, __SOCKADDR_ARG address, socklen_t *length) {
    uint64_t file = file_id(fd);
    return file ? netlink_name(file, false, address.__sockaddr__, length) : REAL(getsockname)(fd, address, length);
}

EXPORT int getsockopt(int fd, int level, int name, void *value, socklen_t *length) {
    uint64_t file = file_id(fd);
    return file ? netlink_get_option(file, level, name, value, length)
                : REAL(getsockopt)(fd, level, name, value, length);
}

EXPORT int setsockopt(int fd, int level, int name, const void *value, socklen_t length) {
    uint64_t file = file_id(fd);
    return file ? netlink_set_option(file, level, name, value, length)
                : REAL(setsockopt)(fd, level, name, value, length);
}

EXPORT ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
    uint64_t file = file_id(fd);
    return file ? netlink_send(file, message) : REAL(sendmsg)(fd, message, flags);
}

EXPORT ssize_t sendto(int fd, const void *bytes, size_t size, int flags, __CONST_SOCKADDR_ARG to, socklen_t length) {
    uint64_t file = file_id(fd);
    if (!file)
        return REAL(sendto)(fd, bytes, size, flags, to, length);
    return netlink_send(file, &(struct msghdr){.msg_iov = &(struct iovec){(void *)bytes, size}, .msg_iovlen = 1});
}

EXPORT ssize_t send(int fd, const void *bytes, size_t size, int flags) {
    return file_id(fd) ? sendto(fd, bytes, size, flags, NULL, 0) : REAL(send)(fd, bytes, size, flags);
}

EXPORT ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
    uint64_t file = file_id(fd);
    return file ? netlink_receive(fd, file, message, flags) : REAL(recvmsg)(fd, message, flags);
}

EXPORT ssize_t recvfrom(int fd, void *bytes, size_t size, int flags, __SOCKADDR_ARG from, socklen_t *length) {
    if (!file_id(fd))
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

EXPORT ssize_t __recv_chk(int fd, void *bytes, size_t size, size_t room, int flags) {
    return size <= room ? recv(fd, bytes, size, flags) : REAL(__recv_chk)(fd, bytes, size, room, flags);
}

EXPORT ssize_t __recvfrom_chk(int fd, void *bytes, size_t size, size_t room, int flags, struct sockaddr *from,
                              socklen_t *length) {
    return size <= room ? recvfrom(fd, bytes, size, flags, from, length)
                        : REAL(__recvfrom_chk)(fd, bytes, size, room, flags, from, length);
}
