/** Readers for the output of real tools and for captured trees. Each adds what it sees to a survey. */
@NullMarked
package io.fauxbric.scenarios.recording;

import org.jspecify.annotations.NullMarked;
