package io.fauxbric.gni;

/** The {@code GNI_MEM_} bits that change what a registration does. */
public enum MemoryFlag implements Codes.Bit {
    READ_ONLY(0x1),
    USE_VMDH(0x2),
    RESERVE_REGION(0x200),
    UPDATE_REGION(0x400);

    private final int bit;

    MemoryFlag(int bit) {
        this.bit = bit;
    }

    @Override
    public int bit() {
        return bit;
    }
}
