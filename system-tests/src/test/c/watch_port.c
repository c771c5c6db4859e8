/* Built static. For each line of input, prints a port's state and sent packets from files that it holds open. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define PORT "/sys/class/infiniband/mlx5_0/ports/1/"

int main(void) {
    int files[] = {open(PORT "state", O_RDONLY), open(PORT "counters/port_xmit_packets", O_RDONLY)};
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (char text[64]; fgets(text, sizeof text, stdin);) {
        for (int i = 0; i < 2; i++) {
            ssize_t length = pread(files[i], text, sizeof text, 0);
            if (length > 0)
                printf("%.*s;", (int)length - 1, text);
            else
                printf("%m;");
        }
        puts("");
    }
    return 0;
}
