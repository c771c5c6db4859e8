/** Netlink sockets, and the kernel's answers on them about a node's RDMA devices, interfaces and routes. */
@NullMarked
package io.fauxbric.bridge.netlink;

import org.jspecify.annotations.NullMarked;
