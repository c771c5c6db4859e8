package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.InputException;
import java.util.Optional;

/**
 * Which part of the logs is replayed, and how fast.
 *
 * @param from a time since the first line, such as {@code 90m}, or one on the log's clock, such as {@code 03:12}
 * @param node whose kernel wrote the lines that name no host
 */
public record Window(double speed, Optional<String> from, Optional<String> to, Optional<String> node) {
    public static final Window WHOLE = new Window(1, Optional.empty(), Optional.empty(), Optional.empty());

    public Window {
        if (!(speed >= 0.01 && speed <= 1e9)) {
            throw new InputException("--speed is a number from 0.01 to 1000000000");
        }
    }

    /** Whether this asks for anything that only a log can give. */
    boolean needsLog() {
        return speed != 1 || from.isPresent() || to.isPresent();
    }
}
