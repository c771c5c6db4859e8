#pragma once

#include <string.h>
#include <sys/socket.h>

/* Returns a value as the socket calls do: cut to the caller's room, with its whole length. */
static inline void give_back(const void *value, socklen_t length, void *to, socklen_t *room) {
    if (*room)
        memcpy(to, value, length < *room ? length : *room);
    *room = length;
}

/* Returns an option's value, whose length is never more than the caller's room. */
static inline void give_int(int value, void *to, socklen_t *room) {
    give_back(&value, *room < sizeof value ? *room : sizeof value, to, room);
}

static inline size_t total_length(const struct msghdr *message) {
    size_t total = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++)
        total += message->msg_iov[i].iov_len;
    return total;
}
