#include "interfaces.h"
#include "files.h"

#include <ifaddrs.h>
#include <linux/if_link.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OP_LIST = 144, OP_INDEX, OP_NAME, OP_IOCTL };

/* A family of 0 stands for no address. */
union listed_address {
    struct sockaddr any;
    struct sockaddr_ll link;
    char room_for_ipoib[36];
};

struct listed {
    char name[IF_NAMESIZE];
    uint32_t flags;
    union listed_address address, netmask, broadcast;
};

struct list_entry {
    struct ifaddrs ifaddrs;
    struct listed listed;
    struct rtnl_link_stats statistics;
};

long interface_index(const char *name) {
    return rpc(&(struct rpc){.op = OP_INDEX, .in = name, .in_length = strnlen(name, IF_NAMESIZE)});
}

long interface_name(unsigned index, char *name) {
    return rpc(&(struct rpc){.op = OP_NAME, .args = {index}, .out = name, .out_capacity = IF_NAMESIZE});
}

bool is_interface_ioctl(int fd, unsigned long request) {
    /* Two in the range are about the socket itself. */
    if (request < SIOCGIFNAME || request > SIOCDEVPRIVATE + 15 || request == SIOCOUTQNSD || request == SIOCGSKNS)
        return false;
    struct stat status;
    return membership() && (file_id(fd) || (syscall(SYS_fstat, fd, &status) == 0 && S_ISSOCK(status.st_mode)));
}

int interface_ioctl(unsigned long request, void *argument) {
    return (int)libc_result(rpc(&(struct rpc){.op = OP_IOCTL, .args = {request, (uintptr_t)argument}}));
}

static struct sockaddr *if_given(union listed_address *address) {
    return address->any.sa_family ? &address->any : NULL;
}

/* The list is one block, which is what libc's freeifaddrs frees. */
EXPORT int getifaddrs(struct ifaddrs **list) {
    if (!membership())
        return REAL(getifaddrs)(list);
    struct listed *all = malloc(RPC_DATA_BYTES);
    long bytes = all ? libc_result(rpc(&(struct rpc){.op = OP_LIST, .out = all, .out_capacity = RPC_DATA_BYTES})) : -1;
    size_t count = bytes > 0 ? (size_t)bytes / sizeof *all : 0;
    struct list_entry *entries = count ? calloc(count, sizeof *entries) : NULL;
    for (size_t i = 0; entries && i < count; i++) {
        struct listed *listed = memcpy(&entries[i].listed, &all[i], sizeof *all);
        entries[i].ifaddrs = (struct ifaddrs){
            .ifa_next = i + 1 < count ? &entries[i + 1].ifaddrs : NULL,
            .ifa_name = listed->name,
            .ifa_flags = listed->flags,
            .ifa_addr = if_given(&listed->address),
            .ifa_netmask = if_given(&listed->netmask),
            .ifa_broadaddr = if_given(&listed->broadcast),
            .ifa_data = listed->address.any.sa_family == AF_PACKET ? &entries[i].statistics : NULL,
        };
    }
    free(all);
    *list = entries ? &entries->ifaddrs : NULL;
    return entries ? 0 : -1;
}

EXPORT unsigned if_nametoindex(const char *name) {
    if (!membership())
        return REAL(if_nametoindex)(name);
    long index = libc_result(interface_index(name));
    return index < 0 ? 0 : (unsigned)index;
}

EXPORT char *if_indextoname(unsigned index, char name[IF_NAMESIZE]) {
    if (!membership())
        return REAL(if_indextoname)(index, name);
    long result = interface_name(index, name);
    return libc_result(result == -ENODEV ? -ENXIO : result) < 0 ? NULL : name;
}

/* libc's if_freenameindex frees each name, then the array. */
EXPORT struct if_nameindex *if_nameindex(void) {
    if (!membership())
        return REAL(if_nameindex)();
    struct ifaddrs *list;
    if (getifaddrs(&list) < 0)
        return NULL;
    size_t count = 0;
    for (struct ifaddrs *each = list; each && each->ifa_addr->sa_family == AF_PACKET; each = each->ifa_next)
        count++;
    struct if_nameindex *names = calloc(count + 1, sizeof *names);
    struct ifaddrs *each = list;
    for (size_t i = 0; names && i < count; i++, each = each->ifa_next) {
        names[i].if_name = strdup(each->ifa_name);
        if (names[i].if_name) {
            names[i].if_index = (unsigned)((struct sockaddr_ll *)each->ifa_addr)->sll_ifindex;
        } else {
            if_freenameindex(names);
            names = NULL;
        }
    }
    freeifaddrs(list);
    return names;
}
