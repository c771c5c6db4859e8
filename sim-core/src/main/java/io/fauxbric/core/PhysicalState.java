package io.fauxbric.core;

/** A port's physical state, with the specification's codes. */
public enum PhysicalState {
    POLLING(2),
    DISABLED(3),
    LINK_UP(5);

    private final int code;

    PhysicalState(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
