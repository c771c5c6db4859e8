/** Runs the user's command as if no JVM stood between it and the user's shell. */
@NullMarked
package io.fauxbric.cli.process;

import org.jspecify.annotations.NullMarked;
