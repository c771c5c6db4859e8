/* Seeded random numbers (SplitMix64), with a sequence for each thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

__attribute__((weak)) __thread uint64_t seed;

static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static inline uint64_t draw(void) {
    return scramble(seed += 0x9e3779b97f4a7c15);
}

static inline uint32_t below(uint64_t bound) {
    return (uint32_t)(draw() % bound);
}

static inline bool one_in(uint32_t odds) {
    return below(odds) == 0;
}

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ANY(array) ((array)[below(COUNT(array))])
