package io.fauxbric.gni.device;

import io.fauxbric.core.memory.Span;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Registered memory, in whole pages. */
final class Region {
    final SimNic owner;
    final MemoryHandle handle;
    final boolean readOnly;

    /** The short messages in each mailbox here. They may come before the mailbox is opened. */
    final Map<Channel.Key, Queue<Channel.Letter>> mailboxes = new HashMap<>();

    private final long bytes;
    private final @Nullable SimCq arrivals;

    Region(SimNic owner, MemoryHandle handle, long bytes, boolean readOnly, @Nullable SimCq arrivals) {
        this.owner = owner;
        this.handle = handle;
        this.bytes = bytes;
        this.readOnly = readOnly;
        this.arrivals = arrivals;
    }

    /** The sender works out an offset from its own copy of the handle, and only that offset travels. */
    Optional<Span> span(Location start, long length) {
        long offset = start.address() - start.handle().base();
        return offset >= 0 && length >= 0 && length <= bytes - offset
                ? Optional.of(new Span(owner.door().memory(), handle.base() + offset, length, true))
                : Optional.empty();
    }

    boolean isRegistered() {
        return owner.regions.contains(this);
    }

    void announce(long entry) {
        if (arrivals != null) {
            arrivals.add(entry);
        }
    }
}
