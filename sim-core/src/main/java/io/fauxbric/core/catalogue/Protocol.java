package io.fauxbric.core.catalogue;

/** How an adapter moves data. */
public enum Protocol {
    /** The InfiniBand transport: native on an InfiniBand port, RoCE on an Ethernet port. */
    IB,
    /** The InfiniBand transport over Omni-Path links. */
    OPA,
    IWARP,
    /** A transport of the vendor's own, such as EFA or usNIC. The adapter is listed, and creates no QP. */
    VENDOR,
    /** uGNI on a Cray XE or XK. */
    GEMINI,
    /** uGNI on a Cray XC. */
    ARIES;

    /** Whether programs reach the adapter through uGNI. The kernel's RDMA subsystem then knows nothing of it. */
    boolean isCray() {
        return this == GEMINI || this == ARIES;
    }
}
