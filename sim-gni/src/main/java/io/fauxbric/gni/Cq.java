package io.fauxbric.gni;

import java.util.Optional;

/** A completion queue. */
public interface Cq extends AutoCloseable {
    /** The id of a post that has ended, and {@code SUCCESS} or {@code TRANSACTION_ERROR}. */
    record Completion(long id, ReturnCode code) {}

    /** {@code GNI_CqGetEvent}. */
    Optional<CqEvent> poll();

    /** {@code GNI_GetCompleted}; fails with {@code DESCRIPTOR_ERROR} if no post goes with the event. */
    Completion completed(CqEvent event);

    /** Fails with {@code ERROR_RESOURCE} while an endpoint uses it. */
    @Override
    void close();
}
