#include "files.h"
#include "fds.h"
#include "idle.h"
#include "interfaces.h"
#include "path_open.h"
#include "verbs.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { WAKE_UP_NANOS = 40 * 1000 };

/* What stands in the pipe of a MessagePipe. With no length, it says to ask the server. */
struct slot {
    uint64_t length;
    char message[320];
};

static uint64_t identify(int fd, bool *holds_messages) {
    struct fd_entry entry = fd_entry(fd);
    if (entry.kind == FD_MAPPABLE)
        return entry.id;
    if (entry.kind != FD_FILE)
        return 0;
    /* It may have been closed by a call that we cannot see, and its number used again. */
    struct stat status;
    int saved = errno;
    bool same = syscall(SYS_fstat, fd, &status) == 0 && is_file_pipe(&status) && status.st_ino == entry.id;
    errno = saved;
    if (!same)
        fd_forget(fd);
    *holds_messages = same && (status.st_mode & S_IWOTH);
    return same ? entry.id : 0;
}

uint64_t file_id(int fd) {
    return identify(fd, &(bool){false});
}

int file_open_device(dev_t device, int flags) {
    return (int)rpc(&(struct rpc){.op = OP_FILE_OPEN, .args = {major(device), minor(device), (uint64_t)flags}});
}

dev_t file_device(uint64_t file) {
    struct rpc call = {.op = OP_FILE_DEVICE, .args = {file}};
    return rpc(&call) < 0 ? 0 : makedev(call.args[0], call.args[1]);
}

void file_closed(uint64_t file) {
    if (!borrows_memory())
        rpc(&(struct rpc){.op = OP_FILE_CLOSED, .args = {file}});
}

static void close_pair(void *pair) {
    syscall(SYS_close, ((int *)pair)[0]);
    syscall(SYS_close, ((int *)pair)[1]);
}

/*
 * Sleeps until the pipe has its byte, and leaves the byte there. Unlike poll, tee is restarted after a signal whose
 * handler has SA_RESTART, as a read of the real file is.
 */
static long await_readable(int fd) {
    /* Waking a CPU that has gone idle takes longer than a peer's answer does. */
    for (uint64_t until = now_nanos() + WAKE_UP_NANOS; now_nanos() < until; sched_yield())
        if (syscall(SYS_poll, &(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0)
            return 0;
    int scratch[2];
    if (syscall(SYS_pipe2, scratch, O_CLOEXEC) < 0)
        return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1) < 0 ? -errno : 0;
    long result;
    pthread_cleanup_push(close_pair, scratch);
    result = tee(fd, scratch[1], 1, 0) < 0 ? -errno : 0;
    pthread_cleanup_pop(1);
    return result;
}

long file_wait(int fd, struct rpc *call, bool may_block) {
    const struct rpc request = *call;
    for (;;) {
        long result = rpc(call);
        if (result != -EAGAIN || !may_block || (syscall(SYS_fcntl, fd, F_GETFL) & O_NONBLOCK))
            return result;
        result = await_readable(fd);
        if (result < 0)
            return result;
        *call = request;
    }
}

static ssize_t read_message(int fd, uint64_t file, void *buffer, size_t size) {
    for (;;) {
        struct slot slot;
        ssize_t got = REAL(read)(fd, &slot, sizeof slot);
        if (got != (ssize_t)sizeof slot)
            return got < 0 ? got : libc_result(-EIO);
        if (slot.length && slot.length <= size) {
            memcpy(buffer, slot.message, slot.length);
            return (ssize_t)slot.length;
        }
        long result = rpc(&(struct rpc){.op = OP_FILE_READ,
                                        .args = {file, size, (uintptr_t)buffer},
                                        .in = slot.message,
                                        .in_length = slot.length,
                                        .out = buffer,
                                        .out_capacity = size});
        if (result != -EAGAIN)
            return libc_result(result);
    }
}

EXPORT ssize_t read(int fd, void *buffer, size_t size) {
    bool holds_messages = false;
    uint64_t file = identify(fd, &holds_messages);
    if (holds_messages)
        return read_message(fd, file, buffer, size);
    if (!file)
        return path_read_result(fd, REAL(read)(fd, buffer, size));
    struct rpc call = {.op = OP_FILE_READ, .args = {file, size}, .out = buffer, .out_capacity = size};
    return libc_result(file_wait(fd, &call, true));
}

EXPORT ssize_t __read_chk(int fd, void *buffer, size_t size, size_t room) {
    return size <= room ? read(fd, buffer, size) : REAL(__read_chk)(fd, buffer, size, room);
}

EXPORT ssize_t write(int fd, const void *buffer, size_t size) {
    long rung;
    if (verbs_doorbell(fd, &rung))
        return libc_result(rung < 0 ? rung : (long)size);
    finish_posting();
    uint64_t file = file_id(fd);
    if (!file)
        return REAL(write)(fd, buffer, size);
    verbs_adopt_context();
    /* A write can wait too: rdma_cm asks for its next event with one. */
    struct rpc call = {.op = OP_FILE_WRITE, .args = {file}, .in = buffer, .in_length = size};
    return libc_result(file_wait(fd, &call, true));
}

EXPORT int ioctl(int fd, unsigned long request, ...) {
    va_list list;
    va_start(list, request);
    void *argument = va_arg(list, void *);
    va_end(list);
    if (is_interface_ioctl(fd, request))
        return interface_ioctl(request, argument);
    bool for_any_file = request == FIONBIO || request == FIOCLEX || request == FIONCLEX || request == FIOASYNC;
    uint64_t file = for_any_file ? 0 : file_id(fd);
    if (!file)
        return REAL(ioctl)(fd, request, argument);
    verbs_adopt_context();
    return (int)libc_result(rpc(&(struct rpc){.op = OP_FILE_IOCTL, .args = {file, request, (uintptr_t)argument}}));
}

int file_make_mappable(int fd) {
    uint64_t file = file_id(fd);
    long ticket = rpc(&(struct rpc){.op = OP_FILE_MEMORY, .args = {file}});
    int memory = ticket < 0 ? (int)ticket : rpc_collect((uint64_t)ticket);
    if (memory < 0)
        return memory;
    struct context_page *page =
        (void *)syscall(SYS_mmap, NULL, sizeof *page, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    fd_set_entry(memory,
                 (struct fd_entry){
                     .kind = FD_MAPPABLE, .flags = (uint32_t)fd, .id = file, .page = page == MAP_FAILED ? NULL : page});
    return memory;
}
