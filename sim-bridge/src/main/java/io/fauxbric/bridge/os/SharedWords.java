package io.fauxbric.bridge.os;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Ordered access to memory that a client uses at the same time. The data path reads such memory through a {@link
 * ByteBuffer}, because a segment's accessors run slowly until they are compiled, and take long to compile.
 */
public final class SharedWords {
    private SharedWords() {}

    public static ByteBuffer of(MemorySegment memory) {
        return memory.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Later reads see all that was written before this word was. */
    public static int acquire(ByteBuffer memory, int at) {
        int value = memory.getInt(at);
        VarHandle.acquireFence();
        return value;
    }

    /** Whoever sees this word sees all that was written before it. */
    public static void release(ByteBuffer memory, int at, int value) {
        VarHandle.releaseFence();
        memory.putInt(at, value);
    }

    /** As {@link #release}, and the client can see the word before any later read here: for a flag that avoids a wake-up. */
    public static void announce(ByteBuffer memory, int at, int value) {
        release(memory, at, value);
        VarHandle.fullFence();
    }
}
