/** The model's only source of time. */
@NullMarked
package io.fauxbric.core.time;

import org.jspecify.annotations.NullMarked;
