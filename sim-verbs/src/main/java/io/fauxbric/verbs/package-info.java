/** Verbs for Java, the same on the model and on a real device. A call that fails throws an {@code ErrnoException}. */
@NullMarked
package io.fauxbric.verbs;

import org.jspecify.annotations.NullMarked;
