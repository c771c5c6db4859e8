package io.fauxbric.verbs;

import java.time.Duration;
import java.util.Optional;

/** Where work requests complete. One that overflows raises {@code CQ_ERR}, and is of no further use. */
public interface CompletionQueue extends AutoCloseable {
    /** At least what was asked for. */
    int capacity();

    /** On the model, finding nothing takes a microsecond of virtual time, so a polling loop makes progress. */
    Optional<Completion> poll();

    /** The next completion; empty if none comes in time. */
    Optional<Completion> await(Duration limit);

    /** Asks for one notification, at the next completion; or at the next that is solicited or has failed. */
    void arm(boolean solicitedOnly);

    /** Takes and acknowledges a notification, if one comes in time. */
    boolean awaitNotification(Duration limit);

    void resize(int entries);

    @Override
    void close();
}
