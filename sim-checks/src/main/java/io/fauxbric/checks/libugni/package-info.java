/** Any {@code libugni.so}, ours or Cray's, behind the Java uGNI interface. */
@NullMarked
package io.fauxbric.checks.libugni;

import org.jspecify.annotations.NullMarked;
