package io.fauxbric.verbs;

import java.util.Optional;

/** What a queue pair is made with: {@code struct ibv_qp_init_attr}. */
public record QpConfig(
        QpType type,
        CompletionQueue sendCq,
        CompletionQueue receiveCq,
        Optional<SharedReceiveQueue> srq,
        QpCapacity capacity,
        boolean signalAll) {
    /** One completion queue, the default sizes, and a completion for every send. */
    public static QpConfig of(QpType type, CompletionQueue cq) {
        return new QpConfig(type, cq, cq, Optional.empty(), QpCapacity.DEFAULT, true);
    }

    public QpConfig withCapacity(QpCapacity sizes) {
        return new QpConfig(type, sendCq, receiveCq, srq, sizes, signalAll);
    }

    public QpConfig withSrq(SharedReceiveQueue shared) {
        return new QpConfig(type, sendCq, receiveCq, Optional.of(shared), capacity, signalAll);
    }

    /** Only sends that are {@linkplain SendRequest#signalled signalled}, or that fail, complete. */
    public QpConfig withSelectiveSignalling() {
        return new QpConfig(type, sendCq, receiveCq, srq, capacity, false);
    }
}
