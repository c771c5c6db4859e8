/** The rings of the stock rxe provider, through which programs post and poll. Nothing outside this package knows their format. */
@NullMarked
package io.fauxbric.bridge.rxe;

import org.jspecify.annotations.NullMarked;
