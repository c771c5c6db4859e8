package io.fauxbric.bridge.server;

import java.util.Optional;
import java.util.function.Function;

/** Opens the character devices of one kind. */
@FunctionalInterface
public interface Driver {
    /** How to make the open file, if the caller's node has this device and it is this driver's. */
    Optional<Function<Readiness, OpenFile>> find(Call call, int major, int minor);
}
