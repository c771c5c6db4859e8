package io.fauxbric.bridge.ucma;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An event that waits to be read.
 *
 * @param request the new connection, for a connection request
 * @param group the membership, for a multicast event
 */
record Notice(
        Context owner, @Nullable Context request, @Nullable Group group, MemorySegment response) {}
