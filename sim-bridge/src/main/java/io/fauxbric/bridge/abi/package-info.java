/** Linux's structure layouts and constants, apart from any behaviour. Each class names the header that it follows. */
@NullMarked
package io.fauxbric.bridge.abi;

import org.jspecify.annotations.NullMarked;
