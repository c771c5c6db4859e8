/** The uGNI conformance suite, which runs on the model and on a library alike. */
@NullMarked
package io.fauxbric.checks.gni;

import org.jspecify.annotations.NullMarked;
