package io.fauxbric.core.base;

/** The packet format that goes with a GID table entry. */
public enum GidType {
    IB,
    ROCE_V1,
    ROCE_V2
}
