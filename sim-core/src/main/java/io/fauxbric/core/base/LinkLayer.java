package io.fauxbric.core.base;

/** What a port's cable carries. */
public enum LinkLayer {
    UNSPECIFIED,
    INFINIBAND,
    ETHERNET
}
