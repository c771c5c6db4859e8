/** What the checks share. */
@NullMarked
package io.fauxbric.checks;

import org.jspecify.annotations.NullMarked;
