/** The adapter models, read from data files. Adapters differ by these values alone. */
@NullMarked
package io.fauxbric.core.catalogue;

import org.jspecify.annotations.NullMarked;
