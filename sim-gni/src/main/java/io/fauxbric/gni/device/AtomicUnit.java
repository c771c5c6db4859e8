package io.fauxbric.gni.device;

import io.fauxbric.gni.Atomic;

/** The arithmetic of the NIC's atomics. */
final class AtomicUnit {
    private AtomicUnit() {}

    /** The value to store. Only the low half counts in a 32-bit form. */
    static long apply(Atomic atomic, long stored) {
        boolean wide = atomic.bytes() == Long.BYTES;
        long old = wide ? stored : (int) stored;
        long first = wide ? atomic.first() : (int) atomic.first();
        return switch (atomic.operation()) {
            case ADD -> old + first;
            case AND -> old & first;
            case OR -> old | first;
            case XOR -> old ^ first;
            case AND_XOR -> (old & first) ^ atomic.second();
            case COMPARE_SWAP -> old == first ? atomic.second() : old;
            case SWAP -> first;
            case MIN -> Math.min(old, first);
            case MAX -> Math.max(old, first);
            case FLOAT_MIN -> real(first, wide) < real(old, wide) ? first : old;
            case FLOAT_MAX -> real(first, wide) > real(old, wide) ? first : old;
            case FLOAT_ADD -> {
                double sum = real(old, wide) + real(first, wide);
                yield wide ? Double.doubleToRawLongBits(sum) : Float.floatToRawIntBits((float) sum);
            }
        };
    }

    private static double real(long bits, boolean wide) {
        return wide ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }
}
