/* Prints the node's interfaces as libc and the ioctls give them. */
#include <ifaddrs.h>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <netdb.h>
#include <netpacket/packet.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

static void print_address(const struct sockaddr *address) {
    char text[NI_MAXHOST];
    if (address && !getnameinfo(address, sizeof(struct sockaddr_in6), text, sizeof text, NULL, 0, NI_NUMERICHOST))
        printf(" %s", strtok(text, "%"));
}

int main(void) {
    struct ifaddrs *list;
    if (getifaddrs(&list))
        return 1;
    for (struct ifaddrs *each = list; each; each = each->ifa_next) {
        printf("%s", each->ifa_name);
        if (each->ifa_addr->sa_family == AF_PACKET) {
            struct sockaddr_ll *link = (struct sockaddr_ll *)each->ifa_addr;
            printf(" type %d length %d flags %#x", link->sll_hatype, link->sll_halen, each->ifa_flags);
        } else {
            print_address(each->ifa_addr);
            print_address(each->ifa_netmask);
        }
        putchar('\n');
    }
    freeifaddrs(list);

    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    struct if_nameindex *names = if_nameindex();
    for (struct if_nameindex *each = names; each->if_index; each++) {
        struct ethtool_cmd settings = {.cmd = ETHTOOL_GSET};
        struct ifreq request = {.ifr_data = (char *)&settings};
        if_indextoname(each->if_index, request.ifr_name);
        printf("%u %s", if_nametoindex(each->if_name), request.ifr_name);
        if (!ioctl(fd, SIOCETHTOOL, &request))
            printf(" speed %d", (int)ethtool_cmd_speed(&settings));
        if (!ioctl(fd, SIOCGIFMTU, &request))
            printf(" mtu %d", request.ifr_mtu);
        if (!ioctl(fd, SIOCGIFADDR, &request))
            print_address(&request.ifr_addr);
        putchar('\n');
    }
    if_freenameindex(names);

    struct ifreq requests[8];
    struct ifconf all = {sizeof requests, {.ifcu_req = requests}};
    if (ioctl(fd, SIOCGIFCONF, &all))
        return 1;
    for (size_t i = 0; i < all.ifc_len / sizeof *requests; i++)
        printf("configured %s\n", requests[i].ifr_name);
    return 0;
}
