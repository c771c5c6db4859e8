/* Preloaded, it stands for a kernel from before the verbs ioctl, so that libibverbs falls back to write(). */
#include <dlfcn.h>
#include <errno.h>
#include <rdma/rdma_user_ioctl_cmds.h>

int ioctl(int fd, unsigned long request, void *argument) {
    if (request != RDMA_VERBS_IOCTL)
        return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(fd, request, argument);
    errno = ENOTTY;
    return -1;
}
