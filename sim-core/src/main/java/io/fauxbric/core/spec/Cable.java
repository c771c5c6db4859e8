package io.fauxbric.core.spec;

import io.fauxbric.core.base.LinkRate;
import java.util.Optional;

/**
 * A link between two ports.
 *
 * @param rate the best that the cable carries, where that may be less than its ends can
 */
public record Cable(PortName one, PortName other, Optional<LinkRate> rate) {
    public Cable(PortName one, PortName other) {
        this(one, other, Optional.empty());
    }

    /** The end that is not {@code end}. */
    public PortName opposite(PortName end) {
        return one.equals(end) ? other : one;
    }
}
