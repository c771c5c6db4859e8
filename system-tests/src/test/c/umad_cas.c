/* Prints one line for each adapter that libibumad lists, of at most argv[1]: name|type|firmware|GUIDs|ports. */
#include <endian.h>
#include <infiniband/umad.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char names[UMAD_MAX_DEVICES][UMAD_CA_NAME_LEN];
    int most = argc > 1 ? atoi(argv[1]) : UMAD_MAX_DEVICES;
    if (most > UMAD_MAX_DEVICES || umad_init())
        return 1;
    int count = umad_get_cas_names(names, most);
    for (int i = 0; i < count; i++) {
        umad_ca_t ca;
        if (umad_get_ca(names[i], &ca)) {
            fprintf(stderr, "umad_get_ca fails on %s\n", names[i]);
            return 1;
        }
        printf("%s|%s|%s|%" PRIx64 "|%" PRIx64, ca.ca_name, ca.ca_type, ca.fw_ver, be64toh(ca.node_guid),
               be64toh(ca.system_guid));
        for (int port = 1; port <= ca.numports; port++)
            printf("|%u %" PRIx64, ca.ports[port]->rate, be64toh(ca.ports[port]->port_guid));
        putchar('\n');
        umad_release_ca(&ca);
    }
    return umad_done();
}
