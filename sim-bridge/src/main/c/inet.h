/* IP sockets. They are the host's own, at the loopback addresses that the server gives. See SocketService.java. */
#pragma once

#include "shim.h"

#include <netinet/in.h>

union inet_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* These return what libc's functions do, and take a socket of any family. */
int inet_bind(int fd, const struct sockaddr *address, socklen_t length);
int inet_get_option(int fd, int level, int name, void *value, socklen_t *length);
int inet_set_option(int fd, int level, int name, const void *value, socklen_t length);

/* Gives a socket with no port one on its node, before the kernel gives it one on every real network. */
int inet_prepare_to_listen(int fd);

enum inet_use { TO_CONNECT, TO_SEND };

/* Where the address is simulated, puts the real one in `room` and points at it. Returns 0, or -1 with errno. */
int inet_route(int fd, enum inet_use use, const struct sockaddr **address, socklen_t *length, union inet_address *room);

enum inet_end { LOCAL_END, PEER_END };

/* Returns an address that the kernel gave for one end of a socket to the program, as its node sees it. */
void inet_give_name(int fd, enum inet_end end, const struct sockaddr_storage *real, socklen_t length, void *to,
                    socklen_t *room);
