/** Implementations of {@code fi_getinfo} in Java: a frame for anyone's function, and the GNI provider at two revisions. */
@NullMarked
package io.fauxbric.checks.getinfo.models;

import org.jspecify.annotations.NullMarked;
