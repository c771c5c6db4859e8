/** What a program learns of its node without a file: its name, its CPUs, its NUMA policy and its locked-memory limit. */
@NullMarked
package io.fauxbric.bridge.host;

import org.jspecify.annotations.NullMarked;
