/** uGNI as Java types: the model implements them, and so does a binding to any {@code libugni.so}. */
@NullMarked
package io.fauxbric.gni;

import org.jspecify.annotations.NullMarked;
