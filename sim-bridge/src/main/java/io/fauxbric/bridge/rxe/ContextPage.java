package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.os.SharedWords;
import io.fauxbric.verbs.Opcode;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What the device tells the shim about one context beyond the provider's rings: {@code context_page.h}. */
public final class ContextPage {
    private static final int PARCELS = 1024;
    private static final int PARCEL_BYTES = 64;
    private static final int PARCEL_LENGTH = 8;
    private static final int PARCEL_DATA = 16;
    private static final int PERMITS = 65_536;
    private static final int PERMIT_BYTES = 16;
    private static final int PERMITS_START = PARCELS * PARCEL_BYTES;

    /** Added to a ticket, has the shim drop the completion and its bytes. */
    static final int WITHDRAWN = 0x10000;

    static final int BYTES = PERMITS_START + PERMITS * PERMIT_BYTES;

    /** The sends that a queue pair will take: those of certain kinds, until the count of all its sends is at a limit. */
    record Permit(ByteBuffer memory, int at) {
        void grant(long kinds, int limit) {
            memory.putInt(at + 8, limit);
            memory.putLong(at, kinds);
        }

        void setUsed(int count) {
            memory.putInt(at + 12, count);
        }
    }

    private final ByteBuffer memory;
    private boolean adopted;
    private int nextParcel;

    ContextPage(MemorySegment memory) {
        this.memory = SharedWords.of(memory);
    }

    /** The shim has wrapped the context's polls, so it will unpack parcels. */
    public void adopt() {
        adopted = true;
    }

    /** A permit's set of kinds, by opcode and by whether the data is inline. */
    static long kinds(BiPredicate<Opcode, Boolean> included) {
        long kinds = 0;
        for (Opcode opcode : Opcode.values()) {
            kinds |= ((included.test(opcode, false) ? 1L : 0) | (included.test(opcode, true) ? 2L : 0))
                    << (2 * opcode.code());
        }
        return kinds;
    }

    @Nullable
    Permit permit(int handle) {
        return handle < PERMITS ? new Permit(memory, PERMITS_START + handle * PERMIT_BYTES) : null;
    }

    /** Returns the ticket by which a completion names these bytes, or 0 if there is no room for them. */
    int pack(long address, byte[] bytes) {
        int index = nextParcel++ & (PARCELS - 1);
        int at = index * PARCEL_BYTES;
        if (!adopted
                || bytes.length > PARCEL_BYTES - PARCEL_DATA
                || SharedWords.acquire(memory, at + PARCEL_LENGTH) != 0) {
            return 0;
        }
        memory.putLong(at, address);
        memory.putLong(at + PARCEL_LENGTH, bytes.length);
        memory.put(at + PARCEL_DATA, bytes);
        return index + 1;
    }

    /** Frees a parcel that will never be polled. */
    void discard(int ticket) {
        if (ticket != 0) {
            memory.putLong(((ticket - 1) & (PARCELS - 1)) * PARCEL_BYTES + PARCEL_LENGTH, 0);
        }
    }
}
