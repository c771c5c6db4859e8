/** Management datagrams (MADs): how they travel, and the agents that answer them. Guarded by the cluster's lock. */
@NullMarked
package io.fauxbric.subnet;

import org.jspecify.annotations.NullMarked;
