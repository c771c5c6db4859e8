/*
 * A call is a hand-off through shared memory to a server thread that is pinned to the caller's CPU, so it wakes no
 * other core. Channels hold no descriptor: a program may close whatever it likes.
 */
#include "rpc.h"
#include "fds.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

enum { TURN_CLIENT, TURN_SERVER, TURN_CLOSED };
enum { REPLY_DONE, UPCALL_INSTALL, UPCALL_POPULATE };
enum { GREET_CHANNEL = 1, GREET_COLLECT };
enum { OP_FLUSH = 8, OP_ATTEND, OP_FINISH, POST_SLOTS = 64 };
enum { CPUS = 1024, WAYS = 4, YIELDS_BEFORE_SLEEP = 16, LIVENESS_CHECK_NANOS = 200 * 1000 * 1000 };
enum { TIME_SLICE_NANOS = 700 * 1000, CROWDED_NANOS = 30 * 1000 * 1000 };

struct mailbox {
    _Atomic uint32_t turn, server_asleep, client_asleep;
    uint32_t op;
    uint64_t length;
    int64_t result;
    uint64_t args[RPC_ARGS];
    _Atomic uint64_t crowded_until; /* not 0 while neither side is to yield */
    _Atomic uint32_t posted, taken;
    _Atomic uint32_t attended; /* whether a thread of the server is looking for posted calls */
    _Alignas(128) char data[RPC_DATA_BYTES];
    struct rpc_post posts[POST_SLOTS];
};

struct greeting {
    uint32_t kind, cpu;
    uint64_t value; /* the ticket, or what tells this program from the one that the process ran before exec */
    char node[NAME_BYTES];
};

/* Idle channels by CPU. A caller takes one out, so threads and signal handlers never share it. */
static _Atomic(struct mailbox *) idle[CPUS][WAYS];
static _Atomic uint64_t image;

void rpc_forget_channels(void) {
    for (int cpu = 0; cpu < CPUS; cpu++)
        for (int way = 0; way < WAYS; way++)
            if (idle[cpu][way])
                idle[cpu][way] = NULL;
}

/* Raw system calls, here and below: libc's would come back into the shim, and are cancellation points. */
static int connect_to_server(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(membership()->server);
    memcpy(address.sun_path + 1, membership()->server, length);
    int fd = (int)syscall(SYS_socket, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    while (syscall(SYS_connect, fd, &address, offsetof(struct sockaddr_un, sun_path) + 1 + length) < 0) {
        if (errno != EINTR) {
            syscall(SYS_close, fd);
            return -EIO;
        }
    }
    return fd;
}

/* Sends a greeting, and returns the descriptor that answers it. An answer in words is a refusal. */
static int greet(const struct greeting *greeting) {
    int server = connect_to_server();
    if (server < 0)
        return server;
    if (greeting->kind == GREET_CHANNEL) {
        /* Under Yama, the server may reach our memory only if we say so. */
        struct ucred peer;
        socklen_t size = sizeof peer;
        if (syscall(SYS_getsockopt, server, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0)
            prctl(PR_SET_PTRACER, peer.pid, 0, 0, 0);
    }
    char text[512] = {0};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct iovec part = {text, sizeof text - 1};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    long received = syscall(SYS_sendto, server, greeting, sizeof *greeting, MSG_NOSIGNAL, NULL, 0);
    if (received > 0)
        received = TEMP_FAILURE_RETRY(syscall(SYS_recvmsg, server, &message, MSG_CMSG_CLOEXEC));
    int fd = message.msg_flags & MSG_CTRUNC ? -EMFILE : -EIO;
    if (received > 0 && CMSG_FIRSTHDR(&message)) {
        /* It takes the socket's number, the lowest that was free, as open promises. */
        memcpy(&fd, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof fd);
        syscall(SYS_dup3, fd, server, O_CLOEXEC);
        syscall(SYS_close, fd);
        return server;
    }
    if (text[0])
        give_up(text);
    syscall(SYS_close, server);
    return fd;
}

int rpc_collect(uint64_t ticket) {
    int saved = errno;
    int fd = greet(&(struct greeting){.kind = GREET_COLLECT, .value = ticket});
    errno = saved;
    return fd;
}

static long open_channel(unsigned cpu, struct mailbox **box) {
    uint64_t unset = 0;
    atomic_compare_exchange_strong(&image, &unset, now_nanos());
    struct greeting greeting = {.kind = GREET_CHANNEL, .cpu = cpu, .value = image};
    memcpy(greeting.node, membership()->node, NAME_BYTES);
    int fd = greet(&greeting);
    if (fd < 0)
        return fd;
    *box = (struct mailbox *)syscall(SYS_mmap, NULL, sizeof **box, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    syscall(SYS_close, fd);
    if (*box == MAP_FAILED)
        return -ENOMEM;
    syscall(SYS_madvise, *box, sizeof **box, MADV_DONTFORK);
    return 0;
}

static void pass_turn(struct mailbox *box, uint32_t turn) {
    box->turn = turn;
    if (box->server_asleep)
        syscall(SYS_futex, &box->turn, FUTEX_WAKE, 1, NULL, NULL, 0);
}

static void close_channel(struct mailbox *box) {
    pass_turn(box, TURN_CLOSED);
    syscall(SYS_munmap, box, sizeof *box);
}

bool server_is_gone(void) {
    int fd = connect_to_server();
    if (fd >= 0)
        syscall(SYS_close, fd);
    return fd == -EIO;
}

/*
 * Yielding is the quickest hand-off, unless a busy process shares the CPU: then each yield gives it a whole time slice.
 * So after a long one, both sides sleep and wake each other for a while.
 */
static void yield_until(struct mailbox *box, const _Atomic uint32_t *word, uint32_t wanted) {
    uint64_t start = now_nanos();
    if (start < box->crowded_until)
        return;
    for (int yields = 0; *word != wanted && yields < YIELDS_BEFORE_SLEEP; yields++)
        sched_yield();
    uint64_t end = now_nanos();
    box->crowded_until = end - start > TIME_SLICE_NANOS ? end + CROWDED_NANOS : 0;
}

/* Gives the server the turn, and waits to get it back. */
static bool exchange(struct mailbox *box) {
    if (box->turn != TURN_CLIENT)
        return false;
    pass_turn(box, TURN_SERVER);
    yield_until(box, &box->turn, TURN_CLIENT);
    /* By the clock, since in a program with a fast timer a signal ends every sleep early. */
    for (uint64_t check_at = 0; box->turn == TURN_SERVER;) {
        uint64_t now = now_nanos();
        if (now >= check_at) {
            if (check_at && server_is_gone())
                return false;
            check_at = now + LIVENESS_CHECK_NANOS;
        }
        box->client_asleep = 1;
        syscall(SYS_futex, &box->turn, FUTEX_WAIT, TURN_SERVER, &(struct timespec){0, (long)(check_at - now)}, NULL, 0);
        box->client_asleep = 0;
    }
    return box->turn == TURN_CLIENT;
}

static long install(uint64_t ticket, uint64_t file, bool close_on_exec) {
    int fd = rpc_collect(ticket);
    if (fd < 0)
        return fd;
    if (!close_on_exec)
        syscall(SYS_fcntl, fd, F_SETFD, 0);
    fd_set_entry(fd, (struct fd_entry){.kind = FD_FILE, .id = file});
    return fd;
}

/* Faults pages in, as pinning them does. A kernel before 5.14 can only say whether they are mapped. */
static long populate(uint64_t address, uint64_t length, bool writable) {
    bool known = syscall(SYS_madvise, 0, 0, MADV_POPULATE_READ) == 0;
    long result = known ? syscall(SYS_madvise, address, length, writable ? MADV_POPULATE_WRITE : MADV_POPULATE_READ)
                        : syscall(SYS_msync, address, length, MS_ASYNC);
    return result < 0 ? -errno : 0;
}

/* What the server needs done inside this process before it can answer. */
static long upcall(const struct mailbox *box) {
    switch (box->op) {
    case UPCALL_INSTALL:
        return install(box->args[0], box->args[1], box->args[2]);
    case UPCALL_POPULATE:
        return populate(box->args[0], box->args[1], box->args[2]);
    default:
        return -ENOSYS;
    }
}

static bool converse(struct mailbox *box, struct rpc *call) {
    box->op = call->op;
    box->length = call->in_length;
    memcpy(box->args, call->args, sizeof box->args);
    if (call->in_length)
        memcpy(box->data, call->in, call->in_length);
    for (;;) {
        if (!exchange(box))
            return false;
        if (box->op == REPLY_DONE)
            break;
        box->result = upcall(box);
    }
    memcpy(call->args, box->args, sizeof box->args);
    call->out_length = box->length;
    if (call->out_capacity)
        memcpy(call->out, box->data, call->out_length < call->out_capacity ? call->out_length : call->out_capacity);
    return true;
}

static bool post(struct mailbox *box, struct rpc_post call, bool wait) {
    uint32_t count = box->posted + 1;
    box->posts[box->posted % POST_SLOTS] = call;
    /* The server clears its flag and then reads the count; we do the reverse, so one of us sees the other. */
    box->posted = count;
    if (box->attended) {
        if (!wait && count - box->taken < POST_SLOTS)
            return true;
        yield_until(box, &box->taken, count);
        if (box->taken == count)
            return true;
    }
    return converse(box, &(struct rpc){.op = wait && box->crowded_until ? OP_FLUSH : OP_ATTEND});
}

static bool put_back(unsigned cpu, struct mailbox *box) {
    for (int way = 0; way < WAYS; way++)
        if (atomic_compare_exchange_strong(&idle[cpu % CPUS][way], &(struct mailbox *){NULL}, box))
            return true;
    return false;
}

/* Makes the call, or if there is none leaves the post, on a channel to this CPU's part of the server. */
static long on_channel(struct rpc *call, const struct rpc_post *posted, bool wait) {
    int saved = errno, found = REAL(sched_getcpu)();
    unsigned cpu = found < 0 ? 0 : (unsigned)found;
    struct mailbox *box = NULL;
    for (int way = 0; way < WAYS && !box; way++)
        box = atomic_exchange(&idle[cpu % CPUS][way], NULL);
    /* A channel that a child of vfork opens ends with the child, so the parent must not find it. */
    bool keep = box || !borrows_memory();
    long result = box ? 0 : open_channel(cpu, &box);
    if (result == 0) {
        bool answered = call ? converse(box, call) : post(box, *posted, wait);
        result = !answered ? -EIO : call ? box->result : 0;
        if (!(answered && keep && put_back(cpu, box)))
            close_channel(box);
    }
    errno = saved;
    return result;
}

long rpc(struct rpc *call) {
    return call->in_length > RPC_DATA_BYTES ? -EMSGSIZE : on_channel(call, NULL, true);
}

long rpc_post(struct rpc_post call, bool wait) {
    return on_channel(NULL, &call, wait);
}

void rpc_flush(void) {
    rpc(&(struct rpc){.op = OP_FINISH});
}
