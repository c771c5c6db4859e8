/** A node as the tree of files that Linux shows, and a captured tree back into a node. */
@NullMarked
package io.fauxbric.sysfs;

import org.jspecify.annotations.NullMarked;
