/** Reads the machine that this process runs on, for {@code fauxbric record}. */
@NullMarked
package io.fauxbric.cli.record;

import org.jspecify.annotations.NullMarked;
