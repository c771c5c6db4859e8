/** The real {@code fi_getinfo}, called in a child process so that a crash or a hang is only an answer. */
@NullMarked
package io.fauxbric.checks.getinfo.driver;

import org.jspecify.annotations.NullMarked;
