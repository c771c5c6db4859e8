package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_NOMEM;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;

import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.Statistic;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An attached domain, and all that was made through it. */
final class SimNic implements Nic, Pollable {
    private static final int USUAL_RETRANSMITS = 10;

    final SimUgni process;
    final NicDevice device;
    final JobShare share;
    final Set<DomainMode> modes;
    final Sender sender = new Sender(this);
    final Datagrams datagrams = new Datagrams(this);
    final Regions regions = new Regions(this);
    final Set<SimCq> queues = new LinkedHashSet<>();
    final Set<SimEndpoint> endpoints = new LinkedHashSet<>();

    private final int instance;
    private final Map<Statistic, Integer> statistics = new EnumMap<>(Statistic.class);
    private int maxRetransmits = USUAL_RETRANSMITS;
    private boolean closed;

    SimNic(SimUgni process, JobShare share, int instance, Set<DomainMode> modes) {
        this.process = process;
        this.device = process.device;
        this.share = share;
        this.instance = instance;
        this.modes = modes;
        if (!modes.contains(DomainMode.FMA_SHARED)) {
            share.take(Resource.FMA, 1);
        }
        share.instances.put(instance, this);
    }

    Door door() {
        return process.door;
    }

    @Override
    public Peer peer() {
        return new Peer(device.address, instance);
    }

    @Override
    public Cq createCq(long entries, boolean blocking) {
        begin(Verb.CREATE_CQ);
        INVALID_PARAM.unless(entries > 0, "a CQ has at least one entry");
        ERROR_NOMEM.unless(entries < CqEntry.TRANSACTIONS, "the CQ is too large");
        share.take(Resource.CQ, 1);
        SimCq cq = new SimCq(this, (int) entries, blocking);
        queues.add(cq);
        return cq;
    }

    @Override
    public Endpoint createEndpoint(@Nullable Cq completions) {
        begin(Verb.CREATE_QP);
        SimEndpoint endpoint = new SimEndpoint(this, own(completions));
        endpoints.add(endpoint);
        return endpoint;
    }

    @Override
    public MemoryHandle register(long address, long bytes, @Nullable Cq arrivals, Set<MemoryFlag> flags, int index) {
        begin(Verb.REG_MR);
        return regions.register(address, bytes, arrivals, flags, index);
    }

    @Override
    public void deregister(MemoryHandle handle) {
        awaitCopies();
        begin(Verb.DEREG_MR);
        regions.deregister(handle);
    }

    @Override
    public void reserveSlots(int count) {
        checkOpen();
        share.reserveSlots(count);
    }

    @Override
    public OptionalLong probeDatagrams() {
        checkOpen();
        return datagrams.probe();
    }

    @Override
    public Optional<Preview> preview() {
        return closed || datagrams.anyEnded() ? Optional.empty() : Optional.of(Preview.NOTHING);
    }

    @Override
    public boolean canBeAwaited() {
        return true;
    }

    @Override
    public void setMaxRetransmits(int limit) {
        checkOpen();
        maxRetransmits = limit;
    }

    int maxRetransmits() {
        return maxRetransmits;
    }

    @Override
    public int statistic(Statistic statistic) {
        checkOpen();
        return statistics.getOrDefault(statistic, 0);
    }

    void count(Statistic statistic) {
        statistics.merge(statistic, 1, Integer::sum);
    }

    /** A queue that this domain may use: a live one of the same process and job. */
    @Nullable
    SimCq own(@Nullable Cq cq) {
        if (cq == null) {
            return null;
        }
        if (cq instanceof SimCq own && own.isOpen() && own.nic.process == process && own.nic.share == share) {
            return own;
        }
        throw INVALID_PARAM.because("the CQ is not this job's");
    }

    /** The driver ends a process for its errors, unless the domain's modes say otherwise. */
    void punish(Status status) {
        if (status != Status.OK
                && !closed
                && !modes.contains(DomainMode.ERR_NO_KILL)
                && (modes.contains(DomainMode.ERR_ALL_KILL) || !status.isRecoverable())) {
            process.kill(status.text());
        }
    }

    void begin(Verb verb) {
        checkOpen();
        device.beforeCall(verb);
    }

    void checkOpen() {
        INVALID_PARAM.unless(!closed, "the domain has been destroyed");
    }

    private void awaitCopies() {
        device.gni.cluster().lock().awaitCopies();
    }

    void close() {
        closed = true;
        awaitCopies();
        List.copyOf(endpoints).forEach(SimEndpoint::close);
        List.copyOf(queues).forEach(SimCq::destroy);
        regions.removeAll();
        if (!modes.contains(DomainMode.FMA_SHARED)) {
            share.take(Resource.FMA, -1);
        }
        share.detach(instance);
        door().changed(this);
    }
}
