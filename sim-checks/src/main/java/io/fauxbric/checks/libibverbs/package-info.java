/** The Java verbs interface over the machine's own libibverbs, on x86-64 Linux. */
@NullMarked
package io.fauxbric.checks.libibverbs;

import org.jspecify.annotations.NullMarked;
