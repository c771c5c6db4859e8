/** What recordings tell of a cluster, how several are merged, and how the catalogue supplies the rest. */
@NullMarked
package io.fauxbric.core.facts;

import org.jspecify.annotations.NullMarked;
