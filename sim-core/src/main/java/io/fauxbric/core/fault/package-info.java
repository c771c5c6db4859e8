/** The faults that events have set on devices and links, which wait there for a call, a request or a packet. */
@NullMarked
package io.fauxbric.core.fault;

import org.jspecify.annotations.NullMarked;
