package io.fauxbric.core.base;

/** A lane's signalling rate, slowest first. Ethernet and Omni-Path borrow these names, as they do in Linux. */
public enum Speed {
    SDR(1, 25),
    DDR(2, 50),
    QDR(4, 100),
    FDR10(8, 100),
    FDR(16, 140),
    EDR(32, 250),
    HDR(64, 500),
    NDR(128, 1000),
    XDR(256, 2000);

    private final int code;
    private final int deciGbps;

    Speed(int code, int deciGbps) {
        this.code = code;
        this.deciGbps = deciGbps;
    }

    /** The kernel's {@code enum ib_port_speed}. */
    public int code() {
        return code;
    }

    /** Tenths of a Gb/s on one lane, as sysfs counts them. */
    public int deciGbps() {
        return deciGbps;
    }
}
