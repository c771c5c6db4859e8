/** Seeded random sequences of operations, run in step on the model and on another device. */
@NullMarked
package io.fauxbric.checks.verbs.sequence;

import org.jspecify.annotations.NullMarked;
