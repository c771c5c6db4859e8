/** The layouts and constants of MADs, from volume 1 of the InfiniBand Architecture Specification (IBA). */
@NullMarked
package io.fauxbric.subnet.wire;

import org.jspecify.annotations.NullMarked;
