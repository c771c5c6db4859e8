package io.fauxbric.gni.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.core.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** Small reads and writes of a process's memory, which must pass through native memory. */
final class Bytes {
    private Bytes() {}

    static Optional<byte[]> read(Memory memory, long address, long bytes) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(bytes);
            return bytes == 0 || memory.read(address, buffer) == Memory.Result.DONE
                    ? Optional.of(buffer.toArray(JAVA_BYTE))
                    : Optional.empty();
        }
    }

    /** A page that the program has unmapped would still be pinned on hardware, so a store to it is no error. */
    static void write(Memory memory, long address, byte[] data) {
        try (Arena arena = Arena.ofConfined()) {
            memory.write(address, arena.allocateFrom(JAVA_BYTE, data));
        }
    }

    static long toWord(byte[] data) {
        return ByteBuffer.wrap(Arrays.copyOf(data, Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    static byte[] ofWord(long word, int bytes) {
        return Arrays.copyOf(
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(word)
                        .array(),
                bytes);
    }
}
