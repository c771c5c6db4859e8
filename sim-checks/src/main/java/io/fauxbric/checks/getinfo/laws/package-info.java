/** What libfabric's manual promises of {@code fi_getinfo}, as tests of one call or of two related calls. */
@NullMarked
package io.fauxbric.checks.getinfo.laws;

import org.jspecify.annotations.NullMarked;
