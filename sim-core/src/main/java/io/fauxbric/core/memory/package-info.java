/** Address spaces, and the copies that adapters make between them. */
@NullMarked
package io.fauxbric.core.memory;

import org.jspecify.annotations.NullMarked;
