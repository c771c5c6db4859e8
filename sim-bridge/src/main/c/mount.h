#pragma once

/*
 * Gives this process, which must have one thread, a /sys that the server at this abstract socket answers for. See
 * SysfsMount.java. On failure it says how to mend the host, and exits.
 */
void mount_tree(const char *socket_name);
