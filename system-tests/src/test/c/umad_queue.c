/* What a program sees of a umad file's queue: order, short buffers, long messages and time-outs. Runs on a star. */
#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <infiniband/umad.h>
#include <infiniband/umad_types.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAD = 256, BURST = 1000, NODE_INFO = 0x11, NODE_RECORD = 0x11, GET_TABLE = 0x12, ROOM = 1 << 20 };

static int fd;
static void *buffer;

static struct umad_hdr *header(void) {
    return umad_get_mad(buffer);
}

static void ask(int agent, int management_class, int method, int attribute, int lid, uint32_t transaction) {
    int subnet = management_class == UMAD_CLASS_SUBN_LID_ROUTED;
    memset(buffer, 0, umad_size() + MAD);
    *header() = (struct umad_hdr){.base_version = 1,
                                  .mgmt_class = (uint8_t)management_class,
                                  .class_version = subnet ? 1 : 2,
                                  .method = (uint8_t)method,
                                  .tid = htobe64(transaction),
                                  .attr_id = htobe16((uint16_t)attribute)};
    umad_set_addr(buffer, lid, !subnet, 0, subnet ? 0 : (int)UMAD_QKEY);
    assert(umad_send(fd, agent, buffer, MAD, 20, 1) == 0);
}

static int receive(int *length) {
    return umad_recv(fd, buffer, length, 60000);
}

int main(void) {
    fd = umad_open_port(NULL, 0);
    int subnet = umad_register(fd, UMAD_CLASS_SUBN_LID_ROUTED, 1, 0, NULL);
    int general = umad_register(fd, UMAD_CLASS_SUBN_ADM, 2, 1, NULL);
    buffer = umad_alloc(1, umad_size() + ROOM);
    assert(fd >= 0 && subnet >= 0 && general >= 0);

    for (uint32_t i = 0; i < BURST; i++)
        ask(subnet, UMAD_CLASS_SUBN_LID_ROUTED, UMAD_METHOD_GET, NODE_INFO, 2, i);
    for (uint32_t i = 0; i < BURST; i++) {
        assert(receive(&(int){MAD}) == subnet);
        assert((uint32_t)be64toh(header()->tid) == i);
    }
    assert(umad_poll(fd, 0) == -ETIMEDOUT);

    ask(subnet, UMAD_CLASS_SUBN_LID_ROUTED, UMAD_METHOD_GET, NODE_INFO, 2, 7);
    assert(receive(&(int){MAD - 1}) == -EINVAL);
    assert(receive(&(int){MAD}) == subnet);

    int length = MAD;
    ask(subnet, UMAD_CLASS_SUBN_LID_ROUTED, UMAD_METHOD_GET, NODE_INFO, 0x7777, 8);
    assert(receive(&length) == subnet && umad_status(buffer) == ETIMEDOUT && length == sizeof(struct umad_hdr));

    length = MAD;
    ask(general, UMAD_CLASS_SUBN_ADM, GET_TABLE, NODE_RECORD, 1, 9);
    ask(subnet, UMAD_CLASS_SUBN_LID_ROUTED, UMAD_METHOD_GET, NODE_INFO, 2, 10);
    assert(receive(&length) == -ENOSPC && length < ROOM);
    assert(receive(&length) == general);
    printf("%d\n", length);
    assert(receive(&(int){MAD}) == subnet && umad_poll(fd, 0) == -ETIMEDOUT);

    int manager = open("/dev/infiniband/issm0", O_RDWR | O_NONBLOCK);
    assert(manager >= 0 && open("/dev/infiniband/issm0", O_RDWR | O_NONBLOCK) < 0 && errno == EAGAIN);
    return 0;
}
