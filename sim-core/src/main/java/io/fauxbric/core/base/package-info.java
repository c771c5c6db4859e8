/** Small values that every module shares: errors, addresses, link rates and names. */
@NullMarked
package io.fauxbric.core.base;

import org.jspecify.annotations.NullMarked;
