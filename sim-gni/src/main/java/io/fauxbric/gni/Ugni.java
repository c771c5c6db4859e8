package io.fauxbric.gni;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** uGNI as one process on one node sees it. A call that fails throws {@link GniException}. */
public interface Ugni extends AutoCloseable {
    Generation generation();

    /** The credentials that the launcher gave this process. */
    Job job();

    int nicAddress();

    int nearestCpu();

    Resource.Usage usage(int ptag, Resource resource);

    Domain createDomain(int instance, Job job, Set<DomainMode> modes);

    /** {@code GNI_SmsgBufferSizeNeeded}. */
    long mailboxBytes(int credits, int longestMessage);

    /** Zeroed, page-aligned memory of this process, which lasts until it is closed. */
    MemorySegment allocate(long bytes);

    /** Lets time pass until {@code poll} finds something. Fails with {@code TIMEOUT} after that long. */
    <T> T await(Duration patience, Supplier<Optional<T>> poll);

    /** Ends the process. */
    @Override
    void close();
}
