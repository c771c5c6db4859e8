/** Queue pairs on one port of a device, what they are seen to do, and whether that is what was expected. */
@NullMarked
package io.fauxbric.checks.verbs.bench;

import org.jspecify.annotations.NullMarked;
