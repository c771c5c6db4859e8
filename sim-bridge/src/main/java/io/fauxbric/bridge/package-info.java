/** Runs real, unmodified programs on a simulated cluster: the model plays their kernel and their hardware. */
@NullMarked
package io.fauxbric.bridge;

import org.jspecify.annotations.NullMarked;
