package io.fauxbric.gni.device;

import io.fauxbric.core.memory.Span;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryHandle;
import java.util.ArrayDeque;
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
    private final Map<Letter.Route, Queue<Letter>> mailboxes = new HashMap<>();

    private final Map<Letter.Route, SimEndpoint> readers = new HashMap<>();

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

    void tellReaders() {
        readers.values().forEach(owner.door()::changed);
    }

    /** An endpoint that had the mailbox keeps the messages that came so far, and gets no more. */
    Queue<Letter> openMailbox(Letter.Route route, SimEndpoint reader) {
        SimEndpoint earlier = readers.put(route, reader);
        if (earlier != null && earlier != reader) {
            mailboxes.remove(route);
        }
        return letters(route);
    }

    void closeMailbox(Letter.Route route, SimEndpoint reader) {
        if (readers.remove(route, reader)) {
            mailboxes.remove(route);
        }
    }

    void deliver(Letter.Route route, Letter letter) {
        letters(route).add(letter);
        SimEndpoint reader = readers.get(route);
        if (reader != null) {
            owner.door().changed(reader);
        }
    }

    private Queue<Letter> letters(Letter.Route route) {
        return mailboxes.computeIfAbsent(route, _ -> new ArrayDeque<>());
    }

    void announce(long entry) {
        if (arrivals != null) {
            arrivals.add(entry);
        }
    }
}
