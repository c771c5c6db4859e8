package io.fauxbric.verbs.cm;

import java.util.Arrays;
import java.util.Optional;

/** {@code enum rdma_ucm_port_space}: bytes 4 and 5 of a service ID. */
public enum PortSpace {
    IPOIB(0x0002),
    TCP(0x0106),
    UDP(0x0111),
    IB(0x013f);

    /** The bits of a service ID above its port. */
    static final long SERVICE_MASK = ~0xffffL;

    private final int code;

    PortSpace(int code) {
        this.code = code;
    }

    public static Optional<PortSpace> of(long code) {
        return Arrays.stream(values()).filter(space -> space.code == code).findFirst();
    }

    long serviceId(int port) {
        return (long) code << Short.SIZE | port;
    }
}
