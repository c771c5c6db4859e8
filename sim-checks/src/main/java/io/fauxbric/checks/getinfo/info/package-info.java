/** The arguments and results of {@code fi_getinfo} as immutable values, with the constants and layouts of {@code rdma/fabric.h}. */
@NullMarked
package io.fauxbric.checks.getinfo.info;

import org.jspecify.annotations.NullMarked;
