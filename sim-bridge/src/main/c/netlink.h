/* The socket calls on a netlink socket, which is a file of the server's. See NetlinkService.java. */
#pragma once

#include "shim.h"

#include <sys/socket.h>

/* Whether the server answers for this protocol. The host keeps the others, such as udev's and audit's. */
bool netlink_is_simulated(int type, int protocol);

/* These return what libc's functions do. */
int netlink_socket(int type, int protocol);
int netlink_bind(uint64_t file, const struct sockaddr *address, socklen_t length);
int netlink_connect(uint64_t file);
int netlink_name(uint64_t file, bool peer, struct sockaddr *address, socklen_t *length);
int netlink_get_option(uint64_t file, int level, int name, void *value, socklen_t *length);
int netlink_set_option(uint64_t file, int level, int name, const void *value, socklen_t length);
ssize_t netlink_send(uint64_t file, const struct msghdr *message);
ssize_t netlink_receive(int fd, uint64_t file, struct msghdr *message, int flags);
