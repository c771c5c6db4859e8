package io.fauxbric.gni.device;

import io.fauxbric.core.Cluster;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Ugni;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** A process that is Java code, which allocates and waits through the model. */
final class InProcessUgni extends SimUgni implements Ugni {
    private final InProcessDoor own;

    InProcessUgni(NicDevice device, InProcessDoor door) {
        super(device, door);
        this.own = door;
    }

    @Override
    public MemorySegment allocate(long bytes) {
        return own.allocate(bytes);
    }

    @Override
    public <T> T await(Duration patience, Supplier<Optional<T>> poll) {
        Cluster cluster = device.gni.cluster();
        if (!cluster.clock().isVirtual()) {
            throw new IllegalStateException("uGNI in this process needs virtual time, which ends when a program runs");
        }
        long deadline = cluster.clock().nanos() + patience.toNanos();
        while (true) {
            own.checkAlive();
            Optional<T> found = cluster.lock().call(poll);
            if (found.isPresent()) {
                return found.get();
            }
            ReturnCode.TIMEOUT.unless(cluster.lock().call(() -> cluster.clock().step(deadline)), "nothing came");
        }
    }
}
