/*
 * getinfo-driver LIBRARY: calls the library's fi_getinfo for each request on standard input, and writes what came of
 * it to standard output. It judges nothing, and knows of libfabric's structures only where their pointers are, which
 * no release has moved. io.fauxbric.checks.getinfo.driver.Wire is the other end, and describes the messages.
 */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { INFO, TX, RX, EP, DOMAIN, FABRIC, PROV_NAME, FABRIC_NAME, DOMAIN_NAME, SRC_ADDR, DEST_ADDR, BLOCKS };
enum { STRUCTURES = PROV_NAME, MOST_ENTRIES = 65536, MOST_THREADS = 64, LONGEST_BLOCK = 65536 };

/* Zeroes after each block of the hints, for the members that a library newer than we are has appended. */
enum { SPARE = 256 };

/* Which structure points to a block, from what offset, and where it keeps the block's length. */
static const struct {
    int owner, pointer, length;
} places[BLOCKS] = {
    [TX] = {INFO, 72, 0},           [RX] = {INFO, 80, 0},           [EP] = {INFO, 88, 0},
    [DOMAIN] = {INFO, 96, 0},       [FABRIC] = {INFO, 104, 0},      [PROV_NAME] = {FABRIC, 16, 0},
    [FABRIC_NAME] = {FABRIC, 8, 0}, [DOMAIN_NAME] = {DOMAIN, 8, 0}, [SRC_ADDR] = {INFO, 48, 32},
    [DEST_ADDR] = {INFO, 56, 40},
};

struct request {
    uint64_t flags;
    uint32_t version, seconds, threads, rounds, length, unused;
};

struct reply {
    uint32_t length;
    int32_t status;
    uint32_t list, shared, changed, entries;
};
enum { LIST_NULL, LIST_UNTOUCHED, LIST_SET };

struct buffer {
    char *bytes;
    size_t used, room;
};

static int (*getinfo)(uint32_t, const char *, const char *, uint64_t, const void *, void **);
static void (*freeinfo)(void *);
static uint32_t sizes[STRUCTURES];
static int replies;
static pthread_mutex_t replying = PTHREAD_MUTEX_INITIALIZER;
static struct request request;

/* Nothing of the conversation is on the heap, where a library that overruns a block would garble it. */
static char input[1 << 16], arguments[(BLOCKS + 2) * (LONGEST_BLOCK + 4)];

static void *must(void *pointer) {
    if (!pointer) {
        perror("getinfo-driver");
        _exit(125);
    }
    return pointer;
}

static void put(struct buffer *to, const void *bytes, size_t length) {
    if (to->used + length > to->room) {
        size_t room = 2 * (to->used + length);
        void *grown = to->bytes ? mremap(to->bytes, to->room, room, MREMAP_MAYMOVE)
                                : mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        to->bytes = must(grown == MAP_FAILED ? NULL : grown);
        to->room = room;
    }
    memcpy(to->bytes + to->used, bytes, length);
    to->used += length;
}

static void put_block(struct buffer *to, const void *bytes, size_t length) {
    int32_t told = !bytes ? -1 : length > LONGEST_BLOCK ? LONGEST_BLOCK : (int32_t)length;
    put(to, &told, sizeof told);
    if (told > 0)
        put(to, bytes, told);
}

static void send_buffer(const struct buffer *from) {
    pthread_mutex_lock(&replying);
    for (size_t sent = 0; sent < from->used;) {
        ssize_t count = write(replies, from->bytes + sent, from->used - sent);
        if (count < 0 && errno != EINTR)
            _exit(0);
        sent += count < 0 ? 0 : count;
    }
    pthread_mutex_unlock(&replying);
}

static char *take_block(const char **from, size_t *length) {
    int32_t told;
    memcpy(&told, *from, sizeof told);
    *from += sizeof told;
    *length = told < 0 ? 0 : told;
    char *block = told < 0 ? NULL : memcpy(must(calloc(1, *length + SPARE)), *from, *length);
    *from += *length;
    return block;
}

static char **pointer_to(char *const *blocks, int block) {
    return (char **)(blocks[places[block].owner] + places[block].pointer);
}

static size_t *length_of(char *const *blocks, int block) {
    return (size_t *)(blocks[INFO] + places[block].length);
}

static void take_info(const char **from, char **blocks) {
    for (int i = 0; i < BLOCKS; i++) {
        size_t length;
        blocks[i] = take_block(from, &length);
        if (blocks[i] && i != INFO)
            *pointer_to(blocks, i) = blocks[i];
        if (blocks[i] && places[i].length)
            *length_of(blocks, i) = length;
    }
}

/* Also finds the blocks. */
static void put_info(struct buffer *to, char *info, char **blocks) {
    for (int i = 0; i < BLOCKS; i++) {
        char *block = blocks[i] = i == INFO ? info : blocks[places[i].owner] ? *pointer_to(blocks, i) : NULL;
        size_t length = !block             ? 0
                        : i < STRUCTURES   ? sizes[i]
                        : places[i].length ? *length_of(blocks, i)
                                           : strlen(block);
        put_block(to, block, length);
    }
}

/* Cuts an entry's pointers into the hints, so that freeing both is safe. Returns a bit for each. */
static uint32_t unshare_blocks(char **entry, char *const *hints) {
    uint32_t shared = 0;
    for (int i = BLOCKS - 1; i > INFO; i--) {
        for (int j = 0; entry[i] && j < BLOCKS; j++) {
            if (entry[i] == hints[j] && entry[places[i].owner] != hints[places[i].owner]) {
                *pointer_to(entry, i) = NULL;
                shared |= 1u << i;
            }
        }
    }
    return shared;
}

static void call(struct buffer *out, struct buffer *before) {
    const char *from = arguments;
    size_t length;
    char *node = take_block(&from, &length), *service = take_block(&from, &length);
    char *hints[BLOCKS], *found[BLOCKS];
    take_info(&from, hints);
    out->used = before->used = 0;
    put_info(before, hints[INFO], found);

    void *list = &list;
    struct reply reply = {.status = getinfo(request.version, node, service, request.flags, hints[INFO], &list)};
    reply.list = !list ? LIST_NULL : list == &list ? LIST_UNTOUCHED : LIST_SET;

    put(out, &reply, sizeof reply);
    put_info(out, hints[INFO], found);
    reply.changed =
        out->used - sizeof reply != before->used || memcmp(out->bytes + sizeof reply, before->bytes, before->used);
    if (!reply.changed)
        out->used = sizeof reply;
    if (reply.status == 0 && reply.list == LIST_SET) {
        for (char *entry = list; entry; entry = *(char **)entry) {
            if (++reply.entries > MOST_ENTRIES) {
                fputs("the list of results has no end\n", stderr);
                abort();
            }
            put_info(out, entry, found);
            reply.shared |= unshare_blocks(found, hints);
        }
        freeinfo(list);
    }
    /* A library that changed the hints may have freed a part of them. */
    for (int i = 0; i < BLOCKS && !reply.changed; i++)
        free(hints[i]);
    free(node);
    free(service);

    /* Last of all, so that a heap that the call has damaged is blamed on it. */
    reply.length = out->used - sizeof reply.length;
    memcpy(out->bytes, &reply, sizeof reply);
    send_buffer(out);
}

static void *call_rounds(void *unused) {
    struct buffer out = {0}, before = {0};
    for (uint32_t i = 0; i < request.rounds; i++)
        call(&out, &before);
    munmap(out.bytes, out.room);
    munmap(before.bytes, before.room);
    return unused;
}

static void call_in_threads(void) {
    pthread_t threads[MOST_THREADS];
    for (uint32_t i = 0; i < request.threads; i++)
        if (i == MOST_THREADS || pthread_create(&threads[i], NULL, call_rounds, NULL))
            must(NULL);
    for (uint32_t i = 0; i < request.threads; i++)
        pthread_join(threads[i], NULL);
}

static void *symbol(void *library, const char *name) {
    void *found = library ? dlsym(library, name) : NULL;
    if (!found) {
        fprintf(stderr, "%s\n", dlerror());
        _exit(125);
    }
    return found;
}

static void greet(const char *name) {
    void *library = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
    getinfo = symbol(library, "fi_getinfo");
    freeinfo = symbol(library, "fi_freeinfo");
    uint32_t version = ((uint32_t(*)(void))symbol(library, "fi_version"))();
    Dl_info where;
    char *path = must(dladdr(getinfo, &where) ? realpath(where.dli_fname, NULL) : NULL);
    uint32_t length = sizeof version + strlen(path);
    struct buffer out = {0};
    put(&out, &length, sizeof length);
    put(&out, &version, sizeof version);
    put(&out, path, strlen(path));
    send_buffer(&out);
    munmap(out.bytes, out.room);
    free(path);
}

int main(int count, char **words) {
    if (count != 2)
        return 125;
    /* What the library prints must not pass for a reply. */
    replies = dup(STDOUT_FILENO);
    setvbuf(stdin, input, _IOFBF, sizeof input);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* A call that hangs ends this process by SIGALRM, even if the parent has gone. */
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    alarm(60);

    greet(words[1]);
    if (fread(sizes, sizeof sizes, 1, stdin) != 1)
        _exit(0);
    struct buffer out = {0}, before = {0};
    while (alarm(0), fread(&request, sizeof request, 1, stdin) == 1) {
        if (request.length > sizeof arguments || fread(arguments, request.length, 1, stdin) != 1)
            break;
        alarm(request.seconds);
        if (request.threads)
            call_in_threads();
        else
            call(&out, &before);
    }
    _exit(0);
}
