/** Seeded fuzzing of all that reads a user's text and files. */
@NullMarked
package io.fauxbric.system.fuzz;

import org.jspecify.annotations.NullMarked;
