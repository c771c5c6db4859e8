package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.DeviceInfo;
import io.fauxbric.verbs.PortInfo;
import io.fauxbric.verbs.Rule;
import io.fauxbric.verbs.VerbsContext;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One program's use of a modelled adapter. */
public final class SimContext implements VerbsContext {
    private static final Duration REAL_TIME_STEP = Duration.ofNanos(50_000);

    private final Hca hca;
    private final Door door;
    private final Set<Resource> resources = new LinkedHashSet<>();
    private boolean closed;

    final @Nullable Inspector inspector;

    SimContext(Hca hca, Door door) {
        this.hca = hca;
        this.door = door;
        Set<Rule> rules = hca.verbs().rules();
        this.inspector = rules.isEmpty() ? null : new Inspector(hca, rules, door.process(), resources);
        hca.addContext(this);
    }

    public Hca hca() {
        return hca;
    }

    /** What holds it to the rules, if the cluster is strict. */
    public Optional<Inspector> inspector() {
        return Optional.ofNullable(inspector);
    }

    Door door() {
        return door;
    }

    void add(Resource resource) {
        resources.add(resource);
        if (inspector != null) {
            inspector.created(resource);
        }
    }

    void remove(Resource resource) {
        resources.remove(resource);
        if (inspector != null) {
            inspector.destroyed(resource);
        }
    }

    /** Once its adapter is gone, Linux fails every command of a context with {@code EIO}. */
    public void checkOpen() {
        if (closed) {
            throw Errno.EBADF.because("the context has been closed");
        }
        if (!hca.adapter().isPresent()) {
            throw Errno.EIO.because(hca.adapter() + " has been removed");
        }
    }

    private <T> T call(Verb verb, @Nullable Object argument, Supplier<T> action) {
        return hca.lock.call(() -> {
            checkOpen();
            return hca.calls.call(verb, 0, argument, action);
        });
    }

    @Override
    public String name() {
        return hca.adapter().name();
    }

    @Override
    public DeviceInfo queryDevice() {
        return call(
                Verb.QUERY_DEVICE,
                null,
                () -> new DeviceInfo(
                        hca.adapter().spec().nodeGuid(),
                        hca.get(Attributes.VENDOR_ID),
                        hca.get(Attributes.PCI_DEVICE),
                        hca.adapter().ports().size(),
                        hca.get(Attributes.DEVICE_CAP_FLAGS),
                        hca.get(Attributes.MAX_QP),
                        hca.get(Attributes.MAX_QP_WR),
                        hca.get(Attributes.MAX_SGE),
                        hca.get(Attributes.MAX_CQE),
                        hca.get(Attributes.MAX_QP_RD_ATOM),
                        hca.get(Attributes.MAX_QP_INIT_RD_ATOM),
                        hca.get(Attributes.MAX_MW),
                        hca.get(Attributes.MAX_SRQ),
                        hca.get(Attributes.MAX_SRQ_WR),
                        hca.get(Attributes.MAX_SRQ_SGE),
                        hca.get(Attributes.ATOMICS)));
    }

    @Override
    public PortInfo queryPort(int number) {
        return call(Verb.QUERY_PORT, number, () -> {
            AdapterPort port = hca.port(number);
            return new PortInfo(
                    port.state(),
                    port.linkLayer(),
                    port.lid(),
                    port.lmc(),
                    port.maxMtu(),
                    port.activeMtu(),
                    hca.maxMessageBytes,
                    port.gids().length(),
                    port.pkeyTableLength());
        });
    }

    @Override
    public Optional<GidTable.Entry> queryGid(int port, int index) {
        return call(Verb.QUERY_GID, new Calls.Slot(port, index), () -> {
            GidTable gids = hca.port(port).gids();
            return Optional.ofNullable(gids.get(slot("GID", index, gids.length())));
        });
    }

    @Override
    public int queryPkey(int port, int index) {
        return call(
                Verb.QUERY_PKEY,
                new Calls.Slot(port, index),
                () -> hca.port(port).pkey(slot("P_Key", index, hca.port(port).pkeyTableLength())));
    }

    static int slot(String table, int index, int length) {
        if (index < 0 || index >= length) {
            throw Errno.EINVAL.because("the " + table + " table has " + length + " slots, so none at " + index);
        }
        return index;
    }

    @Override
    public SimPd allocateDomain() {
        return call(Verb.ALLOC_PD, null, () -> new SimPd(this));
    }

    @Override
    public SimCq createCq(int entries) {
        return call(Verb.CREATE_CQ, entries, () -> new SimCq(this, SimCq.capacityFor(hca, entries)));
    }

    @Override
    public Optional<AsyncEvent> awaitEvent(Duration limit) {
        return await(limit, door::takeEvent);
    }

    @Override
    public void sleep(Duration duration) {
        await(duration, Optional::empty);
    }

    /** Lets time pass until {@code probe}, which runs under the lock, finds something. */
    <T> Optional<T> await(Duration limit, Supplier<Optional<T>> probe) {
        return hca.lock.call(() -> {
            long end = hca.clock.nanos() + limit.toNanos();
            Optional<T> found = probe.get();
            while (found.isEmpty() && pass(end)) {
                found = probe.get();
            }
            return found;
        });
    }

    private boolean pass(long endNanos) {
        Clock clock = hca.clock;
        if (!clock.isVirtual()) {
            return clock.nanos() < endNanos
                    && hca.lock.unlocked(() -> {
                        LockSupport.parkNanos(REAL_TIME_STEP.toNanos());
                        return true;
                    });
        }
        boolean stepped = clock.step(endNanos);
        if (!stepped) {
            clock.advance(Duration.ofNanos(Math.max(0, endNanos - clock.nanos())));
        }
        return stepped;
    }

    @Override
    public void close() {
        hca.lock.run(() -> {
            hca.lock.awaitCopies();
            if (!closed) {
                announceClose();
            }
            closed = true;
            // The newest go first. A window may be older than the region that it holds, which takes another round.
            while (!resources.isEmpty()) {
                for (Resource resource : List.copyOf(resources).reversed()) {
                    if (!resource.isUsed()) {
                        resource.destroy();
                    }
                }
            }
            hca.removeContext(this);
        });
    }

    private void announceClose() {
        try {
            hca.calls.pass(Verb.CLOSE_DEVICE, 0, null);
        } catch (ErrnoException _) {
            // The kernel frees a context whatever happens.
        }
    }
}
