package io.fauxbric.gni;

/** The {@code GNI_CQMODE_} bits: who hears of a post. With none, only a failure is reported. */
public enum Notify implements Codes.Bit {
    LOCAL(1),
    GLOBAL(2),
    REMOTE(4);

    private final int bit;

    Notify(int bit) {
        this.bit = bit;
    }

    @Override
    public int bit() {
        return bit;
    }
}
