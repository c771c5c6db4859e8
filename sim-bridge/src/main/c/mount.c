#include "mount.h"
#include "paths.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

#define ALLOW_NAMESPACES                                                                                               \
    "allow user namespaces: on Ubuntu, sysctl kernel.apparmor_restrict_unprivileged_userns=0; elsewhere, sysctl "      \
    "user.max_user_namespaces=10000; in Docker, --security-opt seccomp=unconfined --security-opt apparmor=unconfined"
#define PROVIDE_FUSE "modprobe fuse, and let every user open /dev/fuse; in Docker, --device /dev/fuse"

static void require(bool done, const char *step, const char *fix) {
    if (!done) {
        SAY("--mount cannot ", step, ": ", strerror(errno), "\nfix: ", fix,
            "; or do without it, and point the program at a tree from 'fauxbric sysfs'");
        _exit(OWN_FAILURE);
    }
}

static bool write_file(const char *path, const char *text) {
    long fd = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && syscall(SYS_write, fd, text, strlen(text)) >= 0 && syscall(SYS_close, fd) == 0;
}

static bool keep_id(const char *map, unsigned id) {
    char line[32];
    snprintf(line, sizeof line, "%u %u 1", id, id);
    return write_file(map, line);
}

static void enter_namespace(void) {
    uid_t user = geteuid();
    gid_t group = getegid();
    /* Root needs no user namespace, and would lose its rights in one. */
    if (unshare(CLONE_NEWNS) < 0)
        require(unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write_file("/proc/self/setgroups", "deny") &&
                    keep_id("/proc/self/uid_map", user) && keep_id("/proc/self/gid_map", group),
                "make a user namespace", ALLOW_NAMESPACES);
    /* Or our mount would spread to the host. A chroot may have only one of the two as a mount point. */
    bool kept = mount(NULL, "/sys", NULL, MS_SLAVE, NULL) == 0 || mount(NULL, "/", NULL, MS_SLAVE, NULL) == 0;
    require(kept, "keep its mount from the host", errno == EINVAL ? "mount sysfs at /sys" : ALLOW_NAMESPACES);
}

static bool hand_over(int device, const char *socket_name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strnlen(socket_name, sizeof address.sun_path - 1);
    memcpy(address.sun_path + 1, socket_name, length);
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof device)];
    } rights = {.header = {.cmsg_len = CMSG_LEN(sizeof device), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&rights.header), &device, sizeof device);
    struct msghdr message = {
        .msg_iov = &(struct iovec){"", 1}, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
    long server = syscall(SYS_socket, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    return server >= 0 &&
           syscall(SYS_connect, server, &address, offsetof(struct sockaddr_un, sun_path) + 1 + length) == 0 &&
           syscall(SYS_sendmsg, server, &message, MSG_NOSIGNAL) == 1;
}

/* The descriptors close at the exec that follows. */
void mount_tree(const char *socket_name) {
    enter_namespace();
    /* The kernel takes only a device that was opened inside the namespace. */
    int device = (int)syscall(SYS_openat, AT_FDCWD, "/dev/fuse", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    require(device >= 0, "open /dev/fuse", PROVIDE_FUSE);
    char options[128];
    snprintf(options, sizeof options, "fd=%d,rootmode=40000,user_id=%u,group_id=%u,allow_other", device, geteuid(),
             getegid());
    require(mount("fauxbric", "/sys", "fuse", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, options) == 0, "mount /sys",
            ALLOW_NAMESPACES);
    require(hand_over(device, socket_name), "reach the cluster", "allow Unix sockets");
}
