/** The conformance suite: named cases, each with the facts that a device is to show and where that is written. */
@NullMarked
package io.fauxbric.checks.verbs.suite;

import org.jspecify.annotations.NullMarked;
