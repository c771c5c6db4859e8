/*
 * load SECONDS SEED PERCENT NODE...: starts a worker on each node, and holds them and the server (its parent) to that
 * percentage of one core. Prints the totals, or fails with the first thing that is wrong.
 */
#include "load.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BOARD_FD = 100, REQUESTER_FD, RESPONDER_FD, THREAD_STACK_BYTES = 8 << 20 };
enum { TICK_MICROS = 10000, HUNG_TICKS = 3000 };

static const char *const KIND_NAMES[KINDS] = {"sends", "writes",   "writes with immediate data", "reads", "adds",
                                              "swaps", "datagrams"};

struct board *board;
struct ibv_pd *pd;
int node;

void fail(const char *format, ...) {
    char message[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "load on %s: %s\n", getenv("FAUXBRIC_NODE"), message);
    _exit(1);
}

static void *run_responder(void *first_seed) {
    seed = (uintptr_t)first_seed;
    respond(RESPONDER_FD);
    return NULL;
}

static int work(uint64_t first_seed) {
    struct ibv_device **devices = ibv_get_device_list(NULL);
    MUST(devices && devices[0]);
    struct ibv_context *context = ibv_open_device(devices[0]);
    MUST(context && (pd = ibv_alloc_pd(context)));
    seed = scramble(first_seed * MAX_NODES + (uint64_t)node);
    pthread_t responder;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    MUST(pthread_create(&responder, &attributes, run_responder, (void *)draw()) == 0);
    request(REQUESTER_FD);
    shutdown(REQUESTER_FD, SHUT_WR);
    pthread_join(responder, NULL);
    MUST(ibv_dealloc_pd(pd) == 0 && ibv_close_device(context) == 0);
    return 0;
}

static void start_workers(char *first_seed, int count, char **nodes, pid_t workers[]) {
    int sockets[MAX_NODES][2];
    for (int i = 0; i < count; i++)
        MUST(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets[i]) == 0);
    for (int i = 0; i < count; i++) {
        MUST((workers[i] = fork()) >= 0);
        if (workers[i] == 0) {
            char index[12];
            snprintf(index, sizeof index, "%d", i);
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            dup2(sockets[i][0], REQUESTER_FD);
            dup2(sockets[(i + 1) % count][1], RESPONDER_FD);
            setenv("FAUXBRIC_NODE", nodes[i], 1);
            MUST(execl("/proc/self/exe", "load", index, first_seed, NULL) == 0);
        }
    }
}

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double cpu_seconds(int count, const pid_t processes[]) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        clockid_t clock;
        sum += clock_getcpuclockid(processes[i], &clock) == 0 ? seconds_on(clock) : 0;
    }
    return sum;
}

static bool has_done_every_kind(void) {
    for (int kind = 0; kind < KINDS; kind++)
        if (!board->done[kind])
            return false;
    return true;
}

/* Paces the workers and watches over them until they end. Returns the share of a core that was used. */
static double supervise(double duration, double share, int count, char **nodes, pid_t processes[]) {
    processes[count] = getppid();
    uint64_t rounds[MAX_NODES] = {0}, still[MAX_NODES] = {0};
    double then = seconds_on(CLOCK_MONOTONIC), first_cpu = cpu_seconds(count + 1, processes);
    double elapsed = 0, used = 0, forgiven = 0;
    for (int running = count, status; running > 0; usleep(TICK_MICROS)) {
        if (!board->over) {
            /* Time for which the host stood still does not count. */
            double now = seconds_on(CLOCK_MONOTONIC);
            elapsed += now - then < 1 ? now - then : 1;
            then = now;
            used = cpu_seconds(count + 1, processes) - first_cpu;
            board->over = elapsed >= duration && has_done_every_kind();
        }
        /* The server's warm-up is not made up for, or the load would stand still for its first seconds. */
        double debt = used - forgiven - share * elapsed;
        forgiven += debt > share ? debt - share : 0;
        board->held = debt > 0 && !board->over;
        for (int i = 0; i < count; i++) {
            still[i] = board->rounds[i] == rounds[i] ? still[i] + !board->held : 0;
            rounds[i] = board->rounds[i];
            if (still[i] > HUNG_TICKS)
                fail("round %lu of %s hangs, or an acknowledged message never came", rounds[i], nodes[i]);
        }
        for (; waitpid(-1, &status, WNOHANG) > 0; running--)
            if (status != 0)
                fail("a worker ended with wait status %#x after %.1f s", status, elapsed);
    }
    return used / elapsed;
}

int main(int argc, char **argv) {
    bool is_worker = argc == 3;
    int count = argc - 4;
    MUST(is_worker || (count >= 2 && count <= MAX_NODES));
    if (!is_worker)
        MUST(dup2(memfd_create("board", MFD_CLOEXEC), BOARD_FD) > 0 && ftruncate(BOARD_FD, sizeof *board) == 0);
    MUST((board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, BOARD_FD, 0)) != MAP_FAILED);
    if (is_worker) {
        node = atoi(argv[1]);
        return work(strtoull(argv[2], NULL, 10));
    }
    pid_t processes[MAX_NODES + 1];
    start_workers(argv[2], count, argv + 4, processes);
    double share = supervise(atof(argv[1]), atof(argv[3]) / 100, count, argv + 4, processes);
    printf("%lu MiB intact and in order:", board->bytes >> 20);
    for (int kind = 0; kind < KINDS; kind++)
        printf(" %lu %s,", board->done[kind], KIND_NAMES[kind]);
    printf(" over %lu connections of which faults broke %lu, on %.0f%% of a core\n", board->connections, board->broken,
           100 * share);
    return 0;
}
