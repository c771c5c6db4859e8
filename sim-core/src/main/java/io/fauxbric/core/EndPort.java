package io.fauxbric.core;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;

/** A port that has addresses: an adapter's, or port 0 of a switch. */
public abstract sealed class EndPort extends Port permits AdapterPort, ManagementPort {
    /** The bit of the capability mask that says that a subnet manager runs here. */
    public static final int IS_SM = 1 << 1;

    private int lid;
    private int lmc;
    private int smLid;
    private int smServiceLevel;
    private long gidPrefix = Gid.LINK_LOCAL_PREFIX;
    private boolean hostsManager;

    EndPort(Cluster cluster, int number, LinkLayer linkLayer, LinkRate bestRate, boolean extendedCounters) {
        super(cluster, number, linkLayer, bestRate, extendedCounters);
    }

    /** Takes the addresses that a scenario gives, unless it is for a subnet manager to give them and none has run. */
    final void startAt(int ownLid, int ownLmc, int managerLid) {
        if (linkLayer() != LinkLayer.INFINIBAND || cluster().fabric().manager().hasSwept()) {
            lid = ownLid;
            lmc = ownLmc;
            smLid = managerLid;
        }
    }

    public abstract long guid();

    abstract long fixedCapabilities();

    /** Gives it what the built-in subnet manager would, where it has nothing yet. */
    abstract void configure();

    public final int lid() {
        return lid;
    }

    public final int lmc() {
        return lmc;
    }

    public final boolean hasLid(int wanted) {
        return lid != 0 && wanted >> lmc == lid >> lmc;
    }

    public final void setLid(int newLid, int newLmc) {
        if (newLid != lid || newLmc != lmc) {
            lid = newLid;
            lmc = newLmc;
            cluster().fabric().manager().reroute();
            report(Adapter.Change.LID_CHANGE);
        }
    }

    public final int smLid() {
        return smLid;
    }

    public final int smServiceLevel() {
        return smServiceLevel;
    }

    public final void setManager(int managerLid, int serviceLevel) {
        if (managerLid != smLid || serviceLevel != smServiceLevel) {
            smLid = managerLid;
            smServiceLevel = serviceLevel;
            report(Adapter.Change.SM_CHANGE);
        }
    }

    /** Tells the port's users that the subnet manager has forgotten their joins and registrations. */
    public final void askToReregister() {
        report(Adapter.Change.CLIENT_REREGISTER);
    }

    public final long gidPrefix() {
        return gidPrefix;
    }

    /** Its first GID on InfiniBand. */
    public final Gid gid() {
        return new Gid(gidPrefix, guid());
    }

    public void setGidPrefix(long prefix) {
        if (prefix != gidPrefix) {
            gidPrefix = prefix;
            report(Adapter.Change.GID_CHANGE);
        }
    }

    public final long capabilityMask() {
        return fixedCapabilities() | (hostsManager ? IS_SM : 0);
    }

    public final boolean hostsManager() {
        return hostsManager;
    }

    /** Says whether a program runs a subnet manager here. The built-in one stands by while any does. */
    public final void setHostsManager(boolean now) {
        if (now != hostsManager) {
            hostsManager = now;
            cluster().fabric().manager().rivalsChanged(now ? 1 : -1);
        }
    }
}
