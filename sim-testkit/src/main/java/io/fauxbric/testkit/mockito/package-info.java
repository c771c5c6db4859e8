/** Mockito: a spy on the calls that any program makes on a live simulated adapter. */
@NullMarked
package io.fauxbric.testkit.mockito;

import org.jspecify.annotations.NullMarked;
