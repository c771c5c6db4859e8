/*
 * Makes the socket calls that its arguments name, and prints what each shows or its errno.
 *
 *   tcp | udp | tcp6 | udp6                      a new socket, which later words act on
 *   v6only | device NAME | listen | close | accept | local | peer | receive
 *   bind HOST PORT | connect HOST PORT | send HOST PORT
 *   real                                         the socket's address as the host's kernel has it
 *   run COMMAND                                  runs a command to its end
 */
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fd, family;
static struct sockaddr_storage storage;
static struct sockaddr *const address = (struct sockaddr *)&storage;
static socklen_t length;

static void parse(const char *host, const char *port) {
    struct addrinfo *found;
    int error = getaddrinfo(host, port, &(struct addrinfo){.ai_family = family, .ai_flags = AI_V4MAPPED}, &found);
    if (error) {
        fprintf(stderr, "%s: %s\n", host, gai_strerror(error));
        exit(1);
    }
    memcpy(address, found->ai_addr, length = found->ai_addrlen);
    freeaddrinfo(found);
}

static int show(const char *label, long result) {
    char host[NI_MAXHOST], port[NI_MAXSERV];
    if (result < 0 ||
        getnameinfo(address, length, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV))
        return -1;
    /* Ports that the kernel picks differ from run to run. */
    return printf("%s %s %s\n", label, strtok(host, "%"), atoi(port) < 10000 ? port : "*");
}

static int open_socket(const char *word) {
    family = strchr(word, '6') ? AF_INET6 : AF_INET;
    return fd = socket(family, word[0] == 't' ? SOCK_STREAM : SOCK_DGRAM, 0);
}

/* Asks for the length first, as libfabric does. */
static int local_name(void) {
    length = 0;
    return getsockname(fd, NULL, &length) || getsockname(fd, address, &length) ? -1 : 0;
}

static long step(const char *word, char ***rest) {
    length = sizeof storage;
    if (!strncmp(word, "tcp", 3) || !strncmp(word, "udp", 3))
        return open_socket(word);
    if (!strcmp(word, "v6only"))
        return setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){1}, sizeof(int));
    if (!strcmp(word, "listen"))
        return listen(fd, 8);
    if (!strcmp(word, "close"))
        return close(fd);
    if (!strcmp(word, "accept"))
        return show("from", fd = accept(fd, address, &length));
    if (!strcmp(word, "receive"))
        return show("from", recvfrom(fd, &(char){0}, 1, 0, address, &length));
    if (!strcmp(word, "real"))
        return show("real", syscall(SYS_getsockname, fd, address, &length));
    if (!strcmp(word, "local"))
        return show("local", local_name());
    if (!strcmp(word, "peer"))
        return show("peer", getpeername(fd, address, &length));
    const char *first = *(*rest)++;
    if (!strcmp(word, "device"))
        return setsockopt(fd, SOL_SOCKET, SO_BINDTODEVICE, first, strlen(first));
    if (!strcmp(word, "run"))
        return system(first) ? -1 : 0;
    parse(first, *(*rest)++);
    if (!strcmp(word, "bind"))
        return bind(fd, address, length);
    return !strcmp(word, "send") ? sendto(fd, "x", 1, 0, address, length) : connect(fd, address, length);
}

int main(int count, char **words) {
    char **end = words + count;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (words++; words < end;) {
        const char *word = *words++;
        if (step(word, &words) < 0)
            printf("%s %s\n", word, strerrorname_np(errno));
    }
    return 0;
}
