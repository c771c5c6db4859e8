/** Generators of fabrics: fat trees, dragonflies and tori. */
@NullMarked
package io.fauxbric.scenarios.shape;

import org.jspecify.annotations.NullMarked;
