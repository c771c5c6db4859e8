/** Scenarios: the built-in ones, the YAML format, and recordings of real machines. */
@NullMarked
package io.fauxbric.scenarios;

import org.jspecify.annotations.NullMarked;
