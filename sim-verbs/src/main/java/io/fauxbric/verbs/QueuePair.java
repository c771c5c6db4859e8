package io.fauxbric.verbs;

import io.fauxbric.core.base.Gid;

/** A send queue and a receive queue. */
public interface QueuePair extends AutoCloseable {
    int number();

    /** At least what was asked for. */
    QpCapacity capacity();

    void modify(QpAttributes attributes);

    /** Its state, and every attribute. */
    QpAttributes query();

    void post(SendRequest request);

    void post(ReceiveRequest request);

    void attach(Gid group, int lid);

    void detach(Gid group, int lid);

    @Override
    void close();
}
