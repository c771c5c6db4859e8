package io.fauxbric.bridge.ugni;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.device.Pollable;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Memory that one process shares, where the answers to its next polls stand ready, so that most polls need no call.
 * The process marks what it takes, and the model is told before that matters. {@code board.h} is the other side.
 */
final class Board implements AutoCloseable {
    private static final VarHandle INT = JAVA_INT.varHandle();
    private static final VarHandle LONG = JAVA_LONG.varHandle();
    private static final int FUTEX_WAKE = 1;

    private static final long RINGS = 0;
    private static final long HAS_SLEEPERS = 4;
    private static final long UNSETTLED = 64;
    private static final long HAS_POLLED = 68;
    private static final long TAKINGS = 128;
    private static final long FIRST_SLOT = 192;
    private static final int SLOTS = 4096;
    private static final long SLOT_BYTES = 64;
    private static final long BYTES = FIRST_SLOT + SLOTS * SLOT_BYTES;

    /** Within a slot. */
    private static final long STATE = 0;

    private static final long KEY = 8;
    private static final long VALUE = 16;
    private static final long TAG = 24;

    /** A state is a version, whether nothing waits behind the answer, and a stage. */
    private static final int VERSION_SHIFT = 8;

    private static final int LAST = 8;
    private static final int STAGE_MASK = 7;
    private static final int ASK = 0;
    private static final int EMPTY = 1;
    private static final int READY = 2;
    private static final int SEEN = 3;
    private static final int TAKEN = 4;

    private final Boards all;
    private final SharedMemory memory = new SharedMemory("fauxbric-ugni", BYTES);
    private final MemorySegment shared = memory.map(0, BYTES);
    private final Map<Pollable, Notice> notices = new HashMap<>();
    private final Map<Long, Notice> bySlot = new HashMap<>();
    private final Set<Notice> offered = new LinkedHashSet<>();
    private long version;
    private int rings;
    private int takings;
    private boolean closed;

    /** One slot's use. Handles that share a slot drive each other out, which costs them calls and nothing else. */
    final class Notice {
        private final Pollable source;
        private final long slot;
        private final long key;
        private boolean isStale;

        private Notice(Pollable source, long handle) {
            this.source = source;
            this.slot = FIRST_SLOT + handle % SLOTS * SLOT_BYTES;
            this.key = handle << 2 | (source instanceof Cq ? 0 : source instanceof Endpoint ? 1 : 2);
        }

        private void markStale() {
            if (!isStale) {
                isStale = true;
                all.addStale(this);
            }
        }

        /** From here on polls ask, and the model knows what was done with the answer. */
        private void withdraw() {
            long stage = (long) LONG.getAndSet(shared, slot + STATE, ++version << VERSION_SHIFT | ASK) & STAGE_MASK;
            if (offered.remove(this)) {
                if (stage == SEEN) {
                    source.see();
                } else if (stage == TAKEN) {
                    source.take();
                }
            }
        }

        /** An answer that was taken can change no more, so its slot goes on saying whether the next poll is empty. */
        private void reclaim() {
            if (!isTaken()) {
                if (offered.contains(this)) {
                    withdraw();
                }
            } else if (offered.remove(this)) {
                source.take();
            }
        }

        private boolean isTaken() {
            return ((long) LONG.getVolatile(shared, slot + STATE) & STAGE_MASK) == TAKEN;
        }

        /** A slot that says "empty" stays so meanwhile, or a process that spins on it would make a call. */
        void refresh() {
            isStale = false;
            if (notices.get(source) != this) {
                return;
            }
            reclaim();
            long stage = source.preview().map(this::write).orElse(ASK);
            LONG.setRelease(shared, slot + STATE, ++version << VERSION_SHIFT | stage);
        }

        private int write(Pollable.Preview preview) {
            shared.set(JAVA_LONG, slot + KEY, key);
            if (preview.waiting() == 0) {
                return EMPTY;
            }
            shared.set(JAVA_LONG, slot + VALUE, preview.value());
            shared.set(JAVA_LONG, slot + TAG, preview.tag());
            offered.add(this);
            all.addOffering(Board.this);
            return (preview.seen() ? SEEN : READY) | (preview.waiting() == 1 ? LAST : 0);
        }
    }

    Board(Boards all) {
        this.all = all;
    }

    int fd() {
        return memory.fd();
    }

    /** Takes back an object's answer for the length of a call that names it, so that no other thread takes it too. */
    void hold(Pollable source, long handle) {
        if (closed) {
            return;
        }
        Notice notice = notices.get(source);
        if (notice == null) {
            notice = new Notice(source, handle);
            Notice rival = bySlot.get(notice.slot);
            if (rival != null) {
                forget(rival.source);
            }
            notices.put(source, notice);
            bySlot.put(notice.slot, notice);
        }
        notice.reclaim();
        notice.markStale();
    }

    void forget(Pollable source) {
        Notice notice = notices.remove(source);
        if (notice != null) {
            notice.withdraw();
            bySlot.remove(notice.slot);
        }
    }

    void changed(Pollable source) {
        Notice notice = notices.get(source);
        if (notice != null) {
            notice.markStale();
        }
        if (source.canBeAwaited()) {
            wakeSleepers();
        }
    }

    /** While the process has requests that have not landed, its next poll is a call, which lands them. */
    void setUnsettled(boolean unsettled) {
        if (!closed) {
            INT.setRelease(shared, UNSETTLED, unsettled ? 1 : 0);
        }
    }

    /** Whether the process has polled since this was last asked. */
    boolean hasPolled() {
        return !closed && (int) INT.getAndSet(shared, HAS_POLLED, 0) != 0;
    }

    /** Tells the model which answers were taken, and returns whether any answer is out. */
    boolean collect() {
        if (offered.isEmpty()) {
            return false;
        }
        int now = (int) INT.getVolatile(shared, TAKINGS);
        if (now != takings) {
            takings = now;
            for (Notice notice : List.copyOf(offered)) {
                if (notice.isTaken()) {
                    notice.reclaim();
                    notice.markStale();
                }
            }
        }
        return true;
    }

    private void wakeSleepers() {
        if (closed) {
            return;
        }
        INT.setVolatile(shared, RINGS, ++rings);
        if ((int) INT.getAndSet(shared, HAS_SLEEPERS, 0) != 0) {
            Linux.call(Syscall.FUTEX, shared.address() + RINGS, FUTEX_WAKE, Integer.MAX_VALUE, 0, 0, 0);
        }
    }

    @Override
    public void close() {
        List.copyOf(notices.keySet()).forEach(this::forget);
        wakeSleepers();
        closed = true;
        SharedMemory.unmap(shared);
        memory.close();
    }
}
