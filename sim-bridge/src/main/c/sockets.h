#pragma once

#include <string.h>
#include <sys/socket.h>

/* Returns a value as the socket calls do: cut to the caller's room, with its whole length. */
static inline void give_back(const void *value, socklen_t length, void *to, socklen_t *room) {
    if (to && room) {
        memcpy(to, value, length < *room ? length : *room);
        *room = length;
    }
}
