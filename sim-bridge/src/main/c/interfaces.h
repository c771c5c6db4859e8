/* The node's own network interfaces. See InterfaceService.java. */
#pragma once

#include "shim.h"

/* These two return -errno on failure. The name takes up to IF_NAMESIZE bytes, and the result is how many. */
long interface_index(const char *name);
long interface_name(unsigned index, char *name);

bool is_interface_ioctl(int fd, unsigned long request);
int interface_ioctl(unsigned long request, void *argument);
