/** Checks an implementation of libfabric's {@code fi_getinfo} against the laws of its manual. Start at {@link io.fauxbric.checks.getinfo.GetinfoCheck}. */
@NullMarked
package io.fauxbric.checks.getinfo;

import org.jspecify.annotations.NullMarked;
