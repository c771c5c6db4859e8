package io.fauxbric.bridge.abi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;

/**
 * Lays out a C structure field by field, with natural alignment. Keep the fields in constants:
 *
 * <pre>{@code
 * private static final Struct S = new Struct();
 * static final U64 RESPONSE = S.u64();
 * static final U32 HANDLE = S.u32();
 * static final int BYTES = S.bytes();
 * }</pre>
 *
 * <p>A structure is a segment of its own or, on the data path, an offset in a little-endian buffer.
 */
public final class Struct {
    private int size;
    private int alignment = 1;

    /** A field of up to 32 bits. */
    public sealed interface Field {
        int get(MemorySegment struct);

        void set(MemorySegment struct, int value);
    }

    public record U8(int offset) implements Field {
        @Override
        public int get(MemorySegment struct) {
            return Byte.toUnsignedInt(struct.get(JAVA_BYTE, offset));
        }

        @Override
        public void set(MemorySegment struct, int value) {
            struct.set(JAVA_BYTE, offset, (byte) value);
        }

        public void set(ByteBuffer memory, int struct, int value) {
            memory.put(struct + offset, (byte) value);
        }
    }

    public record U16(int offset) implements Field {
        @Override
        public int get(MemorySegment struct) {
            return Short.toUnsignedInt(struct.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset));
        }

        @Override
        public void set(MemorySegment struct, int value) {
            struct.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) value);
        }

        public void set(ByteBuffer memory, int struct, int value) {
            memory.putShort(struct + offset, (short) value);
        }

        public int getBigEndian(MemorySegment struct) {
            return Integer.reverseBytes(get(struct)) >>> Short.SIZE;
        }

        public void setBigEndian(MemorySegment struct, int value) {
            set(struct, Short.reverseBytes((short) value));
        }
    }

    public record U32(int offset) implements Field {
        @Override
        public int get(MemorySegment struct) {
            return struct.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
        }

        @Override
        public void set(MemorySegment struct, int value) {
            struct.set(ValueLayout.JAVA_INT_UNALIGNED, offset, value);
        }

        public int get(ByteBuffer memory, int struct) {
            return memory.getInt(struct + offset);
        }

        public void set(ByteBuffer memory, int struct, int value) {
            memory.putInt(struct + offset, value);
        }

        public int getBigEndian(MemorySegment struct) {
            return Integer.reverseBytes(get(struct));
        }

        public void setBigEndian(MemorySegment struct, int value) {
            set(struct, Integer.reverseBytes(value));
        }
    }

    public record U64(int offset) {
        public long get(MemorySegment struct) {
            return struct.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
        }

        public void set(MemorySegment struct, long value) {
            struct.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
        }

        public long get(ByteBuffer memory, int struct) {
            return memory.getLong(struct + offset);
        }

        public void set(ByteBuffer memory, int struct, long value) {
            memory.putLong(struct + offset, value);
        }

        public long getBigEndian(MemorySegment struct) {
            return Long.reverseBytes(get(struct));
        }

        public void setBigEndian(MemorySegment struct, long value) {
            set(struct, Long.reverseBytes(value));
        }
    }

    /** An array, or a structure inside this one. */
    public record Part(int offset, int bytes) {
        public MemorySegment of(MemorySegment struct) {
            return struct.asSlice(offset, bytes);
        }

        public byte[] get(MemorySegment struct) {
            return of(struct).toArray(JAVA_BYTE);
        }

        public void set(MemorySegment struct, byte[] value) {
            of(struct).copyFrom(MemorySegment.ofArray(value));
        }
    }

    /** A zeroed structure on the heap. */
    public static MemorySegment zeroed(int bytes) {
        return MemorySegment.ofArray(new byte[bytes]);
    }

    public U8 u8() {
        return new U8(place(1, 1));
    }

    public U16 u16() {
        return new U16(place(2, 2));
    }

    public U32 u32() {
        return new U32(place(4, 4));
    }

    public U64 u64() {
        return new U64(place(8, 8));
    }

    public Part part(int bytes, int alignedTo) {
        return new Part(place(bytes, alignedTo), bytes);
    }

    /** Passes over reserved or unused bytes. */
    public Struct skip(int bytes) {
        size += bytes;
        return this;
    }

    /** The size so far, with the padding at the end. */
    public int bytes() {
        return Math.ceilDiv(size, alignment) * alignment;
    }

    private int place(int bytes, int alignedTo) {
        int offset = Math.ceilDiv(size, alignedTo) * alignedTo;
        size = offset + bytes;
        alignment = Math.max(alignment, alignedTo);
        return offset;
    }
}
