package io.fauxbric.checks.verbs.bench;

import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;

/** A named queue pair of a {@link Bench}, with a completion queue of its own. */
public final class End {
    public final String name;
    public final QueuePair qp;
    public final CompletionQueue cq;
    final QpType type;

    QpState settled = QpState.RESET;
    QpState seen = QpState.RESET;
    boolean everArmed;
    boolean armedForAny;
    boolean polled = true;

    End(String name, QpType type, QueuePair qp, CompletionQueue cq) {
        this.name = name;
        this.type = type;
        this.qp = qp;
        this.cq = cq;
    }

    /** As last observed. */
    public QpState state() {
        return seen;
    }

    public void arm(boolean solicitedOnly) {
        everArmed = true;
        armedForAny |= !solicitedOnly;
        cq.arm(solicitedOnly);
    }

    /** Whether observing takes its completions, or leaves them in the queue. */
    public void polled(boolean taken) {
        polled = taken;
    }
}
