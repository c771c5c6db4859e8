/* Tells the user of a program that will not see its node, because it does not go through the shim. */
#pragma once

#include "shim.h"

enum start {
    BY_PATH = 0,
    BY_SEARCH = 1,  /* a name with no slash is looked for on PATH */
    AS_COMMAND = 2, /* the user named it, so it is no mere helper */
};

/* Call before starting a program. Keeps errno and allocates nothing, for children of vfork. */
void bypass_check(const char *file, char *const arguments[], enum start how);
