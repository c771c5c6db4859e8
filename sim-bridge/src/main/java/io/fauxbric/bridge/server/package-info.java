/** The server's side of the shim: client processes, their calls, their memory and their open files. */
@NullMarked
package io.fauxbric.bridge.server;

import org.jspecify.annotations.NullMarked;
