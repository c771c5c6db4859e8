package io.fauxbric.core.base;

/** InfiniBand's codes for an MTU, from 1 for 256 bytes to 5 for 4,096. Verbs and management use the same ones. */
public final class Mtu {
    private Mtu() {}

    public static int code(int bytes) {
        return Integer.numberOfTrailingZeros(bytes) - 7;
    }

    public static int bytes(int code) {
        return 128 << code;
    }
}
