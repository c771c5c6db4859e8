package io.fauxbric.core;

import io.fauxbric.core.spec.SwitchSpec;
import java.util.Map;

/** An external port of a switch. */
public final class SwitchPort extends Port {
    public static final int PKEY_SLOTS = 32;

    static final int EIGHT_LANES = 4;

    private final Switch owner;
    private boolean checksInbound;
    private boolean checksOutbound;

    SwitchPort(Cluster cluster, Switch owner, int number, SwitchSpec spec) {
        super(cluster, number, spec.linkLayer(), spec.rate(), true);
        this.owner = owner;
        spec.counters().getOrDefault(number, Map.of()).forEach(counters()::add);
    }

    @Override
    public Switch device() {
        return owner;
    }

    @Override
    public int pkeyTableLength() {
        return PKEY_SLOTS;
    }

    @Override
    public int vlCapability() {
        return EIGHT_LANES;
    }

    /** Whether it drops the packets that it receives with a P_Key outside its table. */
    public boolean checksInbound() {
        return checksInbound;
    }

    public boolean checksOutbound() {
        return checksOutbound;
    }

    public void enforcePartitions(boolean inbound, boolean outbound) {
        checksInbound = inbound;
        checksOutbound = outbound;
        cluster().fabric().invalidateRoutes();
    }

    /** A limited member's own packets pass its switch port, though two limited keys do not match (IBA 18.2.4.2.1). */
    boolean refusesInbound(int pkey) {
        return checksInbound && !pkeys().contains(pkey) && !pkeys().contains(pkey | PKeys.FULL_MEMBER);
    }

    boolean refusesOutbound(int pkey) {
        return checksOutbound && PKeys.slotFor(this, pkey) < 0;
    }

    @Override
    void report(Adapter.Change change) {
        if (change == Adapter.Change.PORT_ERROR) {
            owner.setPortStateChanged(true);
        }
    }
}
