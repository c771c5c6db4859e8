/** Compares the verbs model with a real device, or with itself through the bridge. */
@NullMarked
package io.fauxbric.checks.verbs;

import org.jspecify.annotations.NullMarked;
