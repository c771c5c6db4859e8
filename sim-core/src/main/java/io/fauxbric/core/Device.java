package io.fauxbric.core;

import io.fauxbric.core.base.InputException;
import java.util.List;

/** Something with ports: an adapter or a switch. */
public sealed interface Device permits Adapter, Switch {
    /** The name in events and cables: {@code node1/mlx5_0} or {@code switch1}. */
    String path();

    List<? extends Port> ports();

    /** Its NodeDescription. */
    String description();

    /** Whether it is there and has power. */
    boolean hasPower();

    default Port port(int number) {
        if (number < 1 || number > ports().size()) {
            throw new InputException(path() + " has "
                    + (ports().size() == 1 ? "only port 1" : "ports 1 to " + ports().size()) + ", not " + number);
        }
        return ports().get(number - 1);
    }
}
