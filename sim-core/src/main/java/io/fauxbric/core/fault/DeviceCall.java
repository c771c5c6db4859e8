package io.fauxbric.core.fault;

import io.fauxbric.core.trace.Verb;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call that a device is about to carry out.
 *
 * @param qp the number of the queue pair that it is about, or 0
 * @param argument what the program passed, as a type of the verbs interface
 */
public record DeviceCall(Verb verb, int qp, @Nullable Object argument) {
    public <T> T argument(Class<T> type) {
        return type.cast(Objects.requireNonNull(argument));
    }
}
