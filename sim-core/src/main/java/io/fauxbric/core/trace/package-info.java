/** What has happened in a cluster: calls, packets, completions and events. It holds no memory address, so one seed gives one trace. */
@NullMarked
package io.fauxbric.core.trace;

import org.jspecify.annotations.NullMarked;
