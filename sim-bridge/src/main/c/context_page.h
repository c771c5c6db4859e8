/* What the server shares with the shim for one verbs context. ContextPage.java holds the other side of this layout. */
#pragma once

#include "shim.h"

enum { PERMITS = 65536, PARCELS = 1024, PARCEL_BYTES = 48 };

/* Set in vendor_err once the queue pair has been reset or destroyed, and the buffer is the program's again. */
enum { PARCEL_WITHDRAWN = 0x10000 };

/* The sends that the device has agreed in advance to take on one queue pair. */
struct permit {
    _Atomic uint64_t kinds; /* bit 2 * opcode, or the next one if inline */
    _Atomic uint32_t limit, used;
};

/* Bytes that came with a completion, whose vendor_err is this one's index plus 1. Polling puts them in place. */
struct parcel {
    char *address;
    _Atomic uint64_t length; /* 0 frees it */
    char bytes[PARCEL_BYTES];
};

struct context_page {
    struct parcel parcels[PARCELS];
    struct permit permits[PERMITS]; /* by handle */
};
