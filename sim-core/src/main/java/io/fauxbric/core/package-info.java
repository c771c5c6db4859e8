/** A running cluster: nodes, adapters, switches, ports and the routes between them. */
@NullMarked
package io.fauxbric.core;

import org.jspecify.annotations.NullMarked;
