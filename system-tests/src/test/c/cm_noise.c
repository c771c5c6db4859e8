/* Writes seeded random commands to rdma_cm, and prints the name of each distinct result. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <rdma/rdma_user_cm.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static char response[65536], seen[1024];
    int fd = open("/dev/infiniband/rdma_cm", O_RDWR | O_NONBLOCK);
    if (fd < 0 || argc != 2)
        return 1;
    /* Plain noise fails the first check, so most words are ones that mean something somewhere. */
    const uint32_t likely[] = {
        0,      0,  0,  0,  0,  0,        1,           1,           2,          3,
        10,     16, 27, 28, 48, 16 << 16, RDMA_PS_TCP, RDMA_PS_UDP, RDMA_PS_IB, inet_addr(argv[1]),
        1 << 24};
    srandom(1);
    for (int round = 0; round < 30000; round++) {
        struct {
            struct rdma_ucm_cmd_hdr header;
            uint32_t words[80];
        } command = {.header = {.cmd = random() % 25,
                                .in = random() % 8 ? 320 : random(),
                                .out = random() % 8 ? 512 : random() % 64}};
        int noise = random() % 10;
        for (int i = 0; i < 80; i++)
            command.words[i] =
                random() % 40 < noise * noise / 2 ? random() : likely[random() % (sizeof likely / sizeof *likely)];
        uint64_t at = (uintptr_t)response;
        int code = command.header.cmd;
        if (code != RDMA_USER_CM_CMD_CREATE_ID && random() % 2)
            memcpy(command.words, &at, sizeof at);
        else if (code == RDMA_USER_CM_CMD_CREATE_ID)
            memcpy(command.words + 2, &at, sizeof at);
        int error = write(fd, &command, random() % 16 ? sizeof command : random() % sizeof command) < 0 ? errno : 0;
        if (!seen[error]++)
            puts(error ? strerrorname_np(error) : "ok");
        seen[error] = 1;
    }
    return 0;
}
