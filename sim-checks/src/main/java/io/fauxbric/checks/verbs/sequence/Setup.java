package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.verbs.QpType;

/**
 * The two queue pairs, a and b, that a sequence starts with, connected to each other.
 *
 * @param sharedReceives whether b draws on a shared receive queue
 * @param timed whether requests time out and are retried; otherwise a lost one waits for ever and an RNR is final
 */
public record Setup(QpType type, boolean sharedReceives, boolean signalAll, boolean timed) {
    @Override
    public String toString() {
        return type
                + (sharedReceives ? ", b on an SRQ" : "")
                + (signalAll ? "" : ", selective signalling")
                + (timed ? ", short timers" : "");
    }
}
