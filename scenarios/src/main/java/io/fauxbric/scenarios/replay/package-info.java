/** Turns logs and watched recordings into events on a cluster's ports. */
@NullMarked
package io.fauxbric.scenarios.replay;

import org.jspecify.annotations.NullMarked;
