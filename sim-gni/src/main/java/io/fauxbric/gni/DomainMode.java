package io.fauxbric.gni;

/** The {@code GNI_CDM_MODE_} bits that change what a domain does. */
public enum DomainMode implements Codes.Bit {
    ERR_NO_KILL(0x8),
    ERR_ALL_KILL(0x10),
    DUAL_EVENTS(0x1000),
    FMA_SHARED(0x20000);

    private final int bit;

    DomainMode(int bit) {
        this.bit = bit;
    }

    @Override
    public int bit() {
        return bit;
    }
}
