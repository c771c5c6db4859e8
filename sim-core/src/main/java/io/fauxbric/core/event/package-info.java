/** The one event grammar, shared by scenario files, the command line and the Java API. */
@NullMarked
package io.fauxbric.core.event;

import org.jspecify.annotations.NullMarked;
