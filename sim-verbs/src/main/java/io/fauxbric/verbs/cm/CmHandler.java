package io.fauxbric.verbs.cm;

import java.util.Optional;

/** Hears of what happens to one identifier, with the cluster's lock held. */
public interface CmHandler {
    void handle(CmEvent event);

    /** Takes a listener's new connection and returns that one's handler, or nothing when the backlog is full. */
    Optional<CmHandler> admit(CmId connection, CmEvent request);
}
