/** A cluster's description: immutable records, and the builder that fills in what a user leaves out. */
@NullMarked
package io.fauxbric.core.spec;

import org.jspecify.annotations.NullMarked;
