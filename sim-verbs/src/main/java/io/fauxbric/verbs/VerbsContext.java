package io.fauxbric.verbs;

import io.fauxbric.core.GidTable;
import java.time.Duration;
import java.util.Optional;

/** An open device. Closing it frees everything that was made from it. */
public interface VerbsContext extends AutoCloseable {
    String name();

    DeviceInfo queryDevice();

    PortInfo queryPort(int port);

    /** Empty for an unused slot. */
    Optional<GidTable.Entry> queryGid(int port, int index);

    int queryPkey(int port, int index);

    ProtectionDomain allocateDomain();

    CompletionQueue createCq(int entries);

    /** The next asynchronous event, acknowledged; empty if none comes in time. */
    Optional<AsyncEvent> awaitEvent(Duration limit);

    /** Lets time pass: virtual time on the model, real time on a device. */
    void sleep(Duration duration);

    @Override
    void close();
}
