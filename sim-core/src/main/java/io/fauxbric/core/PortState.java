package io.fauxbric.core;

/** A port's logical state, with the specification's codes. */
public enum PortState {
    DOWN(1),
    INIT(2),
    ARMED(3),
    ACTIVE(4);

    private final int code;

    PortState(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
