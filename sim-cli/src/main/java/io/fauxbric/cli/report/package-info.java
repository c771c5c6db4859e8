/** What a cluster is and what happened on it, as text, as JSON lines and as one HTML page. */
@NullMarked
package io.fauxbric.cli.report;

import org.jspecify.annotations.NullMarked;
