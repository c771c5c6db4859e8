/** Answers libugni's calls from the model of the Cray NIC, and hands out the library. */
@NullMarked
package io.fauxbric.bridge.ugni;

import org.jspecify.annotations.NullMarked;
