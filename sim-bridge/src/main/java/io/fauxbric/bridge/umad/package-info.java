/** The {@code umad} and {@code issm} devices: Linux's {@code user_mad.c} over sim-subnet. */
@NullMarked
package io.fauxbric.bridge.umad;

import org.jspecify.annotations.NullMarked;
