/** Each node's IP network: its interfaces, its names, and sockets that run on the host's loopback underneath. */
@NullMarked
package io.fauxbric.bridge.net;

import org.jspecify.annotations.NullMarked;
