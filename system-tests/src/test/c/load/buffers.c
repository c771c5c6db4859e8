/* Registered memory of every origin, and the bytes that go in it. */
#include "load.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GUARD = 16, PAGE = 4096, CHUNK = 4096 };
enum { ACCESS = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_ATOMIC };

/* Each word depends on its place, so bytes that move are as wrong as bytes that change. */
void fill(uint8_t *bytes, size_t length, uint64_t key) {
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word = scramble(key + at);
        length - at < 8 ? memcpy(bytes + at, &word, length - at) : memcpy(bytes + at, &word, 8);
    }
}

static void compare(const char *what, const uint8_t *bytes, const uint8_t *expected, size_t length, size_t start) {
    if (memcmp(bytes, expected, length) == 0)
        return;
    for (size_t at = 0; at < length; at++)
        if (bytes[at] != expected[at])
            fail("byte %zu of %s, at %p, is %#x and not %#x", start + at, what, bytes + at, bytes[at], expected[at]);
    fail("%s was still changing", what);
}

void expect_bytes(const char *what, const uint8_t *bytes, const uint8_t *expected, size_t length) {
    compare(what, bytes, expected, length, 0);
}

void expect_filled(const char *what, const uint8_t *bytes, size_t length, uint64_t key) {
    uint8_t expected[CHUNK];
    for (size_t at = 0; at < length; at += CHUNK) {
        size_t part = length - at < CHUNK ? length - at : CHUNK;
        fill(expected, part, key + at);
        compare(what, bytes + at, expected, part, at);
    }
}

static uint8_t *cut(struct stock *stock, size_t length) {
    if (!stock || length > (size_t)(stock->end - stock->next))
        return NULL;
    stock->next += (length + 7) & ~7ul;
    return stock->next - ((length + 7) & ~7ul);
}

struct stock stock_of(const struct buffer *pool) {
    return (struct stock){pool->bytes, pool->bytes + pool->length, pool->mr};
}

struct buffer take_buffer(size_t length, struct stock *stack, struct stock *pool) {
    struct buffer buffer = {.source = pool && one_in(2) ? POOL : below(SOURCES), .length = length};
    /* Atomics need whole words aligned. */
    size_t lead = GUARD + (length % 8 ? below(8) : 0);
    if (buffer.source == PRIVATE_MAP || buffer.source == SHARED_MAP) {
        lead = one_in(2) ? PAGE : lead;
        buffer.base = mmap(NULL, lead + length + GUARD, PROT_READ | PROT_WRITE,
                           MAP_ANONYMOUS | (buffer.source == SHARED_MAP ? MAP_SHARED : MAP_PRIVATE), -1, 0);
    } else if (buffer.source != MALLOC) {
        buffer.base = cut(buffer.source == STACK ? stack : pool, lead + length + GUARD);
    }
    if (!buffer.base) {
        buffer.source = MALLOC;
        buffer.base = malloc(lead + length + GUARD);
    }
    MUST(buffer.base && buffer.base != MAP_FAILED);
    buffer.bytes = buffer.base + lead;
    fill(buffer.bytes - GUARD, GUARD, (uintptr_t)buffer.bytes);
    fill(buffer.bytes + length, GUARD, (uintptr_t)buffer.bytes);
    buffer.mr = buffer.source == POOL ? pool->mr : INSIST(ibv_reg_mr(pd, buffer.bytes, length ? length : 1, ACCESS));
    return buffer;
}

static uint64_t sample(const struct buffer *buffer) {
    uint64_t sum = 0;
    for (size_t at = 0; at < buffer->length; at += PAGE / 2)
        sum = sum * 31 + buffer->bytes[at];
    return sum;
}

void release_buffer(struct buffer *buffer) {
    if (buffer->source != POOL) {
        uint64_t before = sample(buffer);
        MUST(ibv_dereg_mr(buffer->mr) == 0);
        if (sample(buffer) != before)
            fail("deregistering changed a buffer");
    }
    expect_filled("the guard before a buffer", buffer->bytes - GUARD, GUARD, (uintptr_t)buffer->bytes);
    expect_filled("the guard after a buffer", buffer->bytes + buffer->length, GUARD, (uintptr_t)buffer->bytes);
    if (buffer->source == MALLOC)
        free(buffer->base);
    else if (buffer->source == PRIVATE_MAP || buffer->source == SHARED_MAP)
        munmap(buffer->base, (size_t)(buffer->bytes - buffer->base) + buffer->length + GUARD);
}

int scatter(const struct buffer *buffer, struct ibv_sge sges[MAX_SGES]) {
    int count = 0;
    for (uint32_t at = 0; at < buffer->length; at += sges[count++].length) {
        uint32_t left = (uint32_t)buffer->length - at;
        uint32_t part = count == MAX_SGES - 1 || !one_in(3) ? left : 1 + below(left);
        sges[count] = (struct ibv_sge){(uintptr_t)buffer->bytes + at, part, buffer->mr->lkey};
    }
    return count;
}

/* What a child writes to its copy of private memory must not reach the parent or the adapter. */
void scribble_in_a_child(const struct buffer *buffer) {
    if (buffer->source == SHARED_MAP || buffer->source == POOL)
        return;
    pid_t child = fork();
    if (child == 0) {
        memset(buffer->bytes, 0xee, buffer->length);
        _exit(0);
    }
    int status;
    MUST(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}
