package io.fauxbric.verbs;

/** Registered memory. */
public interface MemoryRegion extends AutoCloseable {
    /** The address of its first byte in work requests. */
    long address();

    long length();

    int localKey();

    int remoteKey();

    /** A part of it, for a work request of its own side. */
    default Sge slice(long offset, int length) {
        return new Sge(address() + offset, length, localKey());
    }

    /** A place in it, for a peer's RDMA or atomic request. */
    default RemoteAddress remote(long offset) {
        return new RemoteAddress(address() + offset, remoteKey());
    }

    @Override
    void close();
}
