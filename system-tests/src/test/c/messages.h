/*
 * What fabric_messages.c and ucx_messages.c share. Each is run twice, with the same lengths:
 *
 * PROGRAM receive OWN_IP LENGTH...   prints "ready ADDRESS", and "intact" once it has checked every message
 * PROGRAM send ADDRESS LENGTH...     sends them in order, and goes on making progress
 *
 * Either exits with 3 when its library reports an error. The receiver exits with 4 if a byte or a length is wrong.
 */
#pragma once

#include <stdio.h>
#include <stdlib.h>

enum { REPORTED_ERROR = 3, WRONG_DATA = 4, FIRST_LENGTH = 3, CAPACITY = 1 << 20 };

static unsigned char buffer[CAPACITY];

static unsigned char pattern(int message, size_t at) {
    return (unsigned char)(message * 131 + at * 7 + at / 251);
}

static void fill(int message, size_t length) {
    for (size_t at = 0; at < length; at++)
        buffer[at] = pattern(message, at);
}

static void check(int message, size_t length, size_t received) {
    size_t at = 0;
    while (at < length && buffer[at] == pattern(message, at))
        at++;
    if (at != length || received != length) {
        printf("message %d: %zu bytes arrived, and the first %zu of %zu are right\n", message, received, at, length);
        exit(WRONG_DATA);
    }
}

static void report(const char *call, const char *error) {
    printf("%s: %s\n", call, error);
    exit(REPORTED_ERROR);
}
