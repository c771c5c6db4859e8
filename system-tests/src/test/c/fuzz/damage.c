/*
 * Linked into a copy of the shim with --wrap for rpc and rpc_post. Around a program's own calls, it sends the server
 * copies with a few words changed: in the arguments, in the data, in the structures that they point to, or in the
 * memory that the two share. So it needs no layout of any command, and follows each as far as the program gets.
 */
#include "../seeded.h"
#include "rpc.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <rdma/rdma_user_rxe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

enum { COPIES = 24, MOST_EDITS = 3, MOST_DATA = 4096, REACH = 256, MOST_MAPS = 1024, MOST_CALLS = 6000 };
enum { SMALL_RING = 16384, MOST_ENTRIES = 4096 };

struct map {
    uintptr_t start, end;
};

struct edit {
    void *at;
    size_t bytes;
    uint64_t was;
};

long __real_rpc(struct rpc *call);
long __real_rpc_post(struct rpc_post call, bool wait);

static uint64_t first_seed;
static struct map own[MOST_MAPS], shared[MOST_MAPS];
static size_t own_count, shared_count, calls;
static bool busy;

__attribute__((constructor)) static void read_seed(void) {
    first_seed = strtoull(getenv("FUZZ_SEED"), NULL, 10);
}

static void find_writable_memory(void) {
    static char text[1 << 18];
    long fd = syscall(SYS_open, "/proc/self/maps", O_RDONLY), length = 0;
    for (long got; (got = syscall(SYS_read, fd, text + length, sizeof text - 1 - length)) > 0;)
        length += got;
    syscall(SYS_close, fd);
    text[length] = 0;
    own_count = shared_count = 0;
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && own_count + shared_count < MOST_MAPS;) {
        struct map map = {.start = strtoull(line, &line, 16)};
        map.end = *line ? strtoull(line + 1, &line, 16) : 0;
        if (map.end && line[2] == 'w')
            *(strstr(line, "memfd:fauxbric") ? &shared[shared_count++] : &own[own_count++]) = map;
    }
}

static bool is_pointer(uint64_t word) {
    for (size_t i = 0; i < own_count; i++)
        if (word >= own[i].start && word < own[i].end - REACH)
            return true;
    return false;
}

static uint64_t wrong_value(uint64_t was, size_t bytes) {
    uint64_t top = 1ull << (8 * bytes - 1);
    const uint64_t values[] = {0,
                               below(8),
                               below(64),
                               was + 1,
                               was - 1,
                               top,
                               top - 1,
                               ~0ull,
                               -below(64),
                               draw(),
                               1ull << below(8 * bytes),
                               was ^ 1ull << below(8 * bytes),
                               (1ull << below(8 * bytes)) - 1};
    return ANY(values);
}

static struct edit change(char *start, size_t length) {
    size_t bytes = 1u << below(4);
    struct edit edit = {start + below(length / bytes ? length / bytes : 1) * bytes, bytes, 0};
    memcpy(&edit.was, edit.at, bytes);
    memcpy(edit.at, &(uint64_t){wrong_value(edit.was, bytes)}, bytes);
    return edit;
}

/* Changes a word here, or more likely in something that a word here points to. */
static struct edit change_within(char *start, size_t length, int depth) {
    for (size_t tries = 0; depth < 3 && tries < length / 8; tries++) {
        uint64_t word;
        memcpy(&word, start + 8 * below(length / 8), sizeof word);
        /* Below this frame, the stack is our own. */
        bool ours = word < (uintptr_t)__builtin_frame_address(0) + 1024 && word + (1 << 20) > (uintptr_t)&word;
        if (is_pointer(word) && !ours)
            return change_within((char *)word, 32u << below(4), depth + 1);
    }
    return change(start, length);
}

/* Rings and mailboxes are mostly empty, and what counts is near what is not. */
static struct edit change_shared(void) {
    struct map map = shared[below(shared_count)];
    uint64_t *words = (uint64_t *)map.start;
    size_t at = 0, count = (map.end - map.start) / 8 - 8;
    for (int tries = 0; tries < 50 && !words[at = below(count < 1024 ? count : 1024)]; tries++)
        ;
    return change((char *)&words[at & ~7ul], 64);
}

static void undo(const struct edit edits[], int count) {
    while (count-- > 0)
        memcpy(edits[count].at, &edits[count].was, edits[count].bytes);
}

static void send_damaged(const struct rpc *sound) {
    static _Alignas(8) char data[MOST_DATA];
    struct rpc call = {.op = sound->op, .in = data, .in_length = sound->in_length % MOST_DATA};
    memcpy(call.args, sound->args, sizeof call.args);
    memcpy(data, sound->in, call.in_length);
    if (one_in(40))
        call.op += below(9) - 4;
    if (one_in(20))
        call.in_length = below(2 * call.in_length + 9) % MOST_DATA;
    struct edit edits[MOST_EDITS];
    int count = 1 + below(MOST_EDITS);
    for (int i = 0; i < count; i++)
        edits[i] = shared_count && one_in(call.in_length ? 40 : 6) ? change_shared()
                   : call.in_length && !one_in(5)                  ? change_within(data, call.in_length, one_in(2) * 3)
                                                  : change_within((char *)call.args, sizeof call.args, 0);
    __real_rpc(&call);
    undo(edits, count);
}

/* In place of the first message on a connection to this run's server. */
static void greet_with_noise(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(strcpy(address.sun_path + 1, membership()->server));
    uint32_t words[24];
    for (size_t i = 0; i < COUNT(words); i++)
        words[i] = i && one_in(2) ? (uint32_t)wrong_value(0, 4) : below(5);
    long fd = syscall(SYS_socket, AF_UNIX, SOCK_SEQPACKET, 0);
    if (syscall(SYS_connect, fd, &address, offsetof(struct sockaddr_un, sun_path) + 1 + length) == 0)
        syscall(SYS_sendto, fd, words, below(sizeof words), MSG_NOSIGNAL, NULL, 0);
    syscall(SYS_close, fd);
}

/* A byte in the file `tally` for each call. */
static void count_calls(void) {
    calls += COPIES;
    long fd = syscall(SYS_open, "tally", O_WRONLY | O_APPEND);
    syscall(SYS_write, fd, (char[COPIES]){0}, COPIES);
    syscall(SYS_close, fd);
}

static void post_damaged(const struct rpc_post *sound) {
    struct rpc_post call = *sound;
    struct edit edit = shared_count && one_in(2) ? change_shared() : change((char *)&call, sizeof call);
    __real_rpc_post(call, true);
    undo(&edit, 1);
}

/* Changes the same few places in every entry of the small rings, since we do not know which entry is next. */
static int change_entries(struct edit edits[MOST_ENTRIES]) {
    int count = 0;
    for (int places = 1 + below(4); places > 0; places--) {
        size_t stride = 128u << below(2), offset = sizeof(struct rxe_queue_buf) + 4 * below(stride / 4);
        uint64_t same = draw();
        for (struct map *map = shared; map < shared + shared_count; map++) {
            uintptr_t end = map->end - map->start <= SMALL_RING ? map->end - 8 : 0;
            for (uintptr_t at = map->start + offset; at < end && count < MOST_ENTRIES; at += stride) {
                seed = same;
                edits[count++] = change((char *)at, 4);
            }
        }
    }
    return count;
}

/* A call with no data may be a doorbell, and then only its first copy finds the entries that it announces. */
static void ring_for_damaged_entries(const struct rpc *call, const struct rpc_post *post) {
    static struct edit edits[MOST_ENTRIES];
    int count = change_entries(edits);
    struct rpc copy = {.op = call ? call->op : 0};
    if (call)
        memcpy(copy.args, call->args, sizeof copy.args);
    call ? __real_rpc(&copy) : __real_rpc_post(*post, true);
    undo(edits, count);
}

static void damage(const struct rpc *call, const struct rpc_post *post) {
    if (calls >= MOST_CALLS || __atomic_exchange_n(&busy, true, __ATOMIC_ACQUIRE))
        return;
    int saved = errno;
    find_writable_memory();
    count_calls();
    if (!call || call->in_length == 0)
        ring_for_damaged_entries(call, post);
    for (int i = 0; i < COPIES; i++)
        call ? send_damaged(call) : post_damaged(post);
    if (one_in(100))
        greet_with_noise();
    errno = saved;
    __atomic_store_n(&busy, false, __ATOMIC_RELEASE);
}

/* A copy that succeeds may end the program. So each run spares its first calls, some kinds, and most of the rest. */
static bool is_chosen(uint64_t op) {
    static _Atomic uint64_t sound_calls;
    uint64_t habit = scramble(first_seed);
    seed = seed ? seed : habit;
    return ++sound_calls > habit % (4 << (habit >> 16) % 7) && scramble(habit ^ op) % 4 &&
           one_in(1u << (habit >> 32) % 4);
}

long __wrap_rpc(struct rpc *call) {
    const struct rpc sound = *call;
    bool chosen = is_chosen(call->op), before = one_in(2);
    if (chosen && before)
        damage(&sound, NULL);
    long result = __real_rpc(call);
    if (chosen && !before)
        damage(&sound, NULL);
    return result;
}

long __wrap_rpc_post(struct rpc_post call, bool wait) {
    if (is_chosen(call.op))
        damage(NULL, &call);
    return __real_rpc_post(call, wait);
}
