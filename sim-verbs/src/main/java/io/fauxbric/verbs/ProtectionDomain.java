package io.fauxbric.verbs;

import java.lang.foreign.MemorySegment;
import java.util.Set;

/** Ties memory to the queue pairs that may use it. It cannot be closed while anything made from it is open. */
public interface ProtectionDomain extends AutoCloseable {
    /** A real device takes native memory only. */
    MemoryRegion register(MemorySegment memory, Set<Access> access);

    MemoryWindow allocateWindow(MemoryWindow.Type type);

    QueuePair createQp(QpConfig config);

    SharedReceiveQueue createSrq(int maxRequests, int maxSge);

    AddressHandle createAh(Address address);

    @Override
    void close();
}
