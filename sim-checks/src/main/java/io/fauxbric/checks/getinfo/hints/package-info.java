/** Which calls are legal, how they are generated, and how a failing one is made smaller. */
@NullMarked
package io.fauxbric.checks.getinfo.hints;

import org.jspecify.annotations.NullMarked;
