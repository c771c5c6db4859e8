package io.fauxbric.core;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.spec.SwitchSpec;

/** Port 0 of a switch, which has the switch's addresses and no cable. */
public final class ManagementPort extends EndPort {
    /** Traps, SL mapping, the system image GUID, extended speeds, vendor classes and capability notices. */
    private static final long CAPABILITIES = 0x0050_4848;

    private static final int PKEY_SLOTS = 8;

    private final Switch owner;

    ManagementPort(Cluster cluster, Switch owner, SwitchSpec spec) {
        super(cluster, 0, spec.linkLayer(), spec.rate(), true);
        this.owner = owner;
        startAt(spec.lid(), 0, cluster.fabric().manager().lid());
    }

    @Override
    public Switch device() {
        return owner;
    }

    @Override
    public long guid() {
        return owner.spec().guid();
    }

    @Override
    public boolean hasLink() {
        return owner.hasPower();
    }

    @Override
    public LinkRate rate() {
        return new LinkRate(Math.min(4, modes().best().lanes()), modes().best().speed());
    }

    @Override
    public int pkeyTableLength() {
        return PKEY_SLOTS;
    }

    @Override
    public int vlCapability() {
        return SwitchPort.EIGHT_LANES;
    }

    @Override
    long fixedCapabilities() {
        return CAPABILITIES;
    }

    @Override
    void configure() {
        if (lid() == 0) {
            setLid(owner.spec().lid(), 0);
        }
        setManager(cluster().fabric().manager().lid(), 0);
    }

    @Override
    void report(Adapter.Change change) {}
}
