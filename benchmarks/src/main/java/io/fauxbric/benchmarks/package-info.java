/** JMH benchmarks of the Java API, which {@code scripts/bench} runs. */
@NullMarked
package io.fauxbric.benchmarks;

import org.jspecify.annotations.NullMarked;
