/** The host's own system calls, through the foreign function interface. */
@NullMarked
package io.fauxbric.bridge.os;

import org.jspecify.annotations.NullMarked;
