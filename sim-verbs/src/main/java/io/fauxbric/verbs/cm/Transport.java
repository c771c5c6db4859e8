package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.catalogue.Attributes;
import java.util.Optional;

/** How connections are made on a port. */
public enum Transport {
    INFINIBAND,
    ROCE,
    IWARP;

    /** Nothing for an adapter with a transport of its own, which the connection manager ignores. */
    static Optional<Transport> of(AdapterPort port) {
        return switch (port.device().model().get(Attributes.PROTOCOL)) {
            case IB, OPA -> Optional.of(port.isRoce() ? ROCE : INFINIBAND);
            case IWARP -> Optional.of(IWARP);
            case VENDOR, GEMINI, ARIES -> Optional.empty();
        };
    }
}
