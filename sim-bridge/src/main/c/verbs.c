/*
 * Posting a receive and polling make no system call, and the provider cannot say which send a device refused. So the
 * public operations of each context are wrapped, to forward what the kernel's interface does not carry. See
 * UverbsService.java.
 */
#include "verbs.h"
#include "files.h"
#include "verbs_context.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

struct ibv_context_ops provider;
struct verbs_context provider_ex;
const _Atomic uint32_t *_Atomic watches;

static THREAD_LOCAL struct verbs_context *opening;

/* Older providers do not pass prefetching on. */
static int advise_mr(struct ibv_pd *pd, enum ibv_advise_mr_advice advice, uint32_t flags, struct ibv_sge *list,
                     uint32_t count) {
    return (int)-rpc(&(struct rpc){.op = OP_ADVISE,
                                   .args = {file_of(pd->context), pd->handle, advice, flags},
                                   .in = list,
                                   .in_length = count * sizeof *list});
}

static void announce_exit(int status, void *unused) {
    (void)unused;
    rpc(&(struct rpc){.op = OP_EXITING, .args = {status}});
}

/* For Endings.java. A handler that is added this late runs after every library's destructors, which still free things.
 */
__attribute__((destructor)) static void await_exit(void) {
    if (must_ask(ASK_POLLS))
        on_exit(announce_exit, NULL);
}

static void map_watches(void) {
    long ticket = rpc(&(struct rpc){.op = OP_WATCH_TABLE});
    int fd = ticket < 0 ? -1 : rpc_collect((uint64_t)ticket);
    if (fd < 0)
        return;
    void *table = (void *)syscall(SYS_mmap, NULL, WATCH_WORDS * sizeof *watches, PROT_READ, MAP_SHARED, fd, 0);
    syscall(SYS_close, fd);
    if (table != MAP_FAILED)
        watches = table;
}

void verbs_adopt_context(void) {
    struct verbs_context *extended = opening;
    if (!extended)
        return;
    opening = NULL;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_watches);
    int mappable = file_make_mappable(extended->context.cmd_fd);
    if (mappable >= 0)
        extended->context.cmd_fd = mappable;
    if (fd_entry(mappable).page)
        rpc(&(struct rpc){.op = OP_ADOPTED, .args = {file_of(&extended->context)}});
    struct ibv_context_ops *ops = &extended->context.ops;
    provider = *ops;
    provider_ex.create_qp_ex = extended->create_qp_ex;
    provider_ex.create_cq_ex = extended->create_cq_ex;
    ops->post_send = wrapped_post_send;
    ops->post_recv = wrapped_post_recv;
    ops->post_srq_recv = wrapped_post_srq_recv;
    ops->poll_cq = wrapped_poll_cq;
    extended->create_qp_ex = wrapped_create_qp_ex;
    extended->create_cq_ex = wrapped_create_cq_ex;
    extended->advise_mr = advise_mr;
}

/* Each release adds operations at the front of the structure. Its last two fields stay: its size, and the context. */
static struct verbs_context *as_in_our_header(size_t *words) {
    size_t count = 1;
    while (words[count - 1] != count * sizeof *words + sizeof(struct ibv_context))
        count++;
    return (struct verbs_context *)((char *)(words + count) - offsetof(struct verbs_context, context));
}

/*
 * A provider calls this as it opens a context, so we see even those that a program opens through dlopen and dlsym.
 * libibverbs then sets some operations of its own, and asks for the event file: that is when the context is wrapped.
 */
EXPORT void verbs_set_ops(void *whole, const void *ops) {
    void *library = dlopen("libibverbs.so.1", RTLD_LAZY | RTLD_NOLOAD);
    __typeof__(&verbs_set_ops) real = library ? (__typeof__(real))dlsym(library, "verbs_set_ops") : NULL;
    if (!real)
        give_up("this program's libibverbs is not libibverbs.so.1");
    real(whole, ops);
    dlclose(library);
    struct verbs_context *extended = as_in_our_header(whole);
    /* libibverbs also calls it, with defaults, before there is a context on the device. */
    if (fd_entry(extended->context.cmd_fd).kind == FD_FILE && extended->context.num_comp_vectors > 0)
        opening = extended;
}
