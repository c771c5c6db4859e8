/** ByteBuddy: unmodified Java code reads a simulated node's {@code /sys} and {@code /proc} in place of this machine's. */
@NullMarked
package io.fauxbric.testkit.redirect;

import org.jspecify.annotations.NullMarked;
