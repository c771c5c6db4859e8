package io.fauxbric.bridge.paths;

import io.fauxbric.sysfs.Entry;

/** Where a path leads. Paths are text in which each character is one byte. */
sealed interface Place {
    /** Out of the node's tree: the host knows the rest. */
    record OnHost(String path) implements Place {}

    /** To a name that a directory of the node's does not have. */
    record Vacant() implements Place {}

    /** To an entry of the node's, whose path has no links left in it. */
    record Found(String path, Entry entry) implements Place {}
}
