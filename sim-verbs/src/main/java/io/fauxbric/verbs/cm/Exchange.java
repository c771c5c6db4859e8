package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import java.util.Optional;

/** One end of the messages between two identifiers. */
sealed interface Exchange permits IbConnection, IwarpConnection, ServiceLookup {
    void accept(Optional<ConnectionParameters> parameters);

    void reject(RejectReason reason, PrivateData data);

    default void disconnect() {}

    default void notifyEstablished() {
        throw Errno.EINVAL.because("no connection waits for its last message");
    }

    default QpAttributes qpAttributes(QpState target) {
        throw Errno.EINVAL.because("there is no connection to describe");
    }

    /** Its identifier has been destroyed. */
    void abandon();
}
