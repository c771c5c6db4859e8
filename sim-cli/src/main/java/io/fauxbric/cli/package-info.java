/** The {@code fauxbric} command: one class for each subcommand. */
@NullMarked
package io.fauxbric.cli;

import org.jspecify.annotations.NullMarked;
