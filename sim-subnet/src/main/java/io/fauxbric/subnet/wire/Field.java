package io.fauxbric.subnet.wire;

import java.util.Arrays;

/** A big-endian field, by its offset and length in bits as the specification gives them. */
public record Field(int offset, int bits) {
    /** For a field of up to 32 bits. */
    public int get(byte[] bytes) {
        return (int) getLong(bytes);
    }

    public long getLong(byte[] bytes) {
        int end = offset + bits;
        int first = offset >> 3;
        long value = end - 8 * first <= 8 ? bytes[first] : read(bytes, first, (end - 1) >> 3);
        return value >>> (-end & 7) & (-1L >>> -bits);
    }

    public boolean isSet(byte[] bytes) {
        return getLong(bytes) != 0;
    }

    public void set(byte[] bytes, long value) {
        int end = offset + bits;
        long mask = -1L >>> -bits << (-end & 7);
        long shifted = value << (-end & 7);
        int last = (end - 1) >> 3;
        if (last == offset >> 3) {
            bytes[last] = (byte) ((bytes[last] & ~mask) | (shifted & mask));
        } else {
            write(bytes, last, mask, shifted);
        }
    }

    // Most fields lie in one byte. With the loops apart, their accessors stay small and compile quickly.
    private static long read(byte[] bytes, int first, int last) {
        long value = 0;
        for (int at = first; at <= last; at++) {
            value = value << 8 | (bytes[at] & 0xff);
        }
        return value;
    }

    private static void write(byte[] bytes, int last, long mask, long value) {
        for (int at = last; mask != 0; at--, mask >>>= 8, value >>>= 8) {
            bytes[at] = (byte) ((bytes[at] & ~mask) | (value & mask));
        }
    }

    public void set(byte[] bytes, boolean value) {
        set(bytes, value ? 1 : 0);
    }

    public void copy(byte[] from, byte[] to) {
        set(to, getLong(from));
    }

    /** For a field of whole bytes, of any length. */
    public byte[] getBytes(byte[] bytes) {
        return Arrays.copyOfRange(bytes, offset / 8, (offset + bits) / 8);
    }

    /** Stores as much as fits. */
    public void setBytes(byte[] bytes, byte[] value) {
        System.arraycopy(value, 0, bytes, offset / 8, Math.min(value.length, bits / 8));
    }

    public boolean isEqualIn(byte[] one, byte[] other) {
        return bits <= Long.SIZE ? getLong(one) == getLong(other) : Arrays.equals(getBytes(one), getBytes(other));
    }

    /** The same field where its structure stands inside another. */
    public Field within(Field outer) {
        return new Field(outer.offset + offset, bits);
    }
}
