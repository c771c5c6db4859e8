package io.fauxbric.gni;

import java.util.EnumSet;
import java.util.Set;

/** Turns constants into the numbers and bits of {@code gni_pub.h}, and back. */
@SuppressWarnings("EnumOrdinal") // Each enum of this package that has no bits is declared in the header's order.
public final class Codes {
    /** One bit of a mask. */
    public interface Bit {
        int bit();
    }

    private Codes() {}

    public static int of(Enum<?> constant) {
        return constant.ordinal();
    }

    public static <E extends Enum<E>> E constant(Class<E> type, long code) {
        E[] all = type.getEnumConstants();
        ReturnCode.INVALID_PARAM.unless(code >= 0 && code < all.length, "no such value");
        return all[(int) code];
    }

    public static int mask(Set<? extends Bit> bits) {
        return bits.stream().mapToInt(Bit::bit).sum();
    }

    /** Bits that the type does not name are hints that change nothing here. */
    public static <E extends Enum<E> & Bit> Set<E> bits(Class<E> type, long mask) {
        Set<E> set = EnumSet.allOf(type);
        set.removeIf(each -> (mask & each.bit()) == 0);
        return set;
    }
}
