/** A node's live tree as real programs reach it, through the calls that take a path. */
@NullMarked
package io.fauxbric.bridge.paths;

import org.jspecify.annotations.NullMarked;
