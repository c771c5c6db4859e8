package io.fauxbric.core;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.spec.PortSpec;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The built-in subnet manager, which looks after every InfiniBand subnet of the cluster. Its sweeps take no time, and
 * do no work until a table is read.
 */
public final class SubnetManager implements GroupAdministrator {
    private final Cluster cluster;
    private final Groups groups = new Groups();
    private boolean running;
    private int rivals;
    private boolean swept;
    private boolean recordedRoutes;
    private @Nullable Routing routing;
    private int lid;
    private @Nullable GroupAdministrator remote;

    SubnetManager(Cluster cluster, boolean running) {
        this.cluster = cluster;
        this.running = running;
        this.swept = running;
        this.recordedRoutes = running;
    }

    /** Whether it runs, and no program's subnet manager does. */
    public boolean isInCharge() {
        return running && rivals == 0;
    }

    /** Whether some program runs a subnet manager. */
    public boolean hasRival() {
        return rivals > 0;
    }

    /** Whether any subnet administrator is there to answer a query. */
    public boolean answersQueries() {
        return running || rivals > 0;
    }

    /** Sets how joins reach a subnet manager that a program runs. */
    public void reachRivalsThrough(GroupAdministrator administrator) {
        remote = administrator;
    }

    /** Joins through whichever manager is in charge. */
    @Override
    public Runnable join(Join join, IntConsumer answer) {
        if (rivals > 0 && remote != null) {
            return remote.join(join, answer);
        }
        if (!running) {
            answer.accept(-Errno.ETIMEDOUT.number());
            return () -> {};
        }
        answer.accept(groups.join(join));
        return () -> groups.leave(join);
    }

    public Groups groups() {
        return groups;
    }

    /** Stops it, which leaves ports and tables as they are, or starts it. */
    public void setRunning(boolean now) {
        changeCharge(() -> running = now);
    }

    void rivalsChanged(int more) {
        changeCharge(() -> rivals += more);
    }

    private void changeCharge(Runnable change) {
        boolean was = isInCharge();
        Routing last = routing();
        change.run();
        if (!was && isInCharge()) {
            takeCharge();
        } else {
            routing = last;
        }
    }

    /** Parts that have not been made yet need nothing: they start as a sweep would have left them. */
    private void takeCharge() {
        swept = true;
        for (Switch each : cluster.madeSwitches()) {
            each.ports().forEach(port -> port.enforcePartitions(false, false));
            each.ports().forEach(port -> port.setState(PortState.ACTIVE));
            each.managementPort().configure();
            each.managementPort().setState(PortState.ACTIVE);
        }
        reroute();
        List<AdapterPort> ports = cluster.madeNodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.linkLayer() == LinkLayer.INFINIBAND)
                .toList();
        for (AdapterPort port : ports) {
            port.configure();
            if (port.state() == PortState.ACTIVE) {
                port.askToReregister();
            }
            port.setState(PortState.ACTIVE);
        }
    }

    /** Whether it has ever configured the fabric. */
    boolean hasSwept() {
        return swept;
    }

    /** The LID at which switches look for it: the one that the first adapter does. */
    int lid() {
        if (lid == 0) {
            lid = cluster.spec().nodes().stream()
                    .flatMap(node -> node.adapters().stream())
                    .flatMap(adapter -> adapter.ports().stream())
                    .mapToInt(PortSpec::smLid)
                    .filter(each -> each != 0)
                    .findFirst()
                    .orElse(1);
        }
        return lid;
    }

    boolean keepsRecordedRoutes() {
        return recordedRoutes;
    }

    /** The routes of its last sweep; null if there has been none. */
    @Nullable
    Routing routing() {
        if (routing == null && isInCharge()) {
            routing = new Routing(cluster);
        }
        return routing;
    }

    /** Takes note of ports that have come or gone, which leaves recorded and written routes good. */
    void sweep() {
        if (isInCharge()) {
            routing = null;
        }
        cluster.fabric().invalidateRoutes();
    }

    /** Replaces every table. */
    void reroute() {
        if (isInCharge()) {
            recordedRoutes = false;
            cluster.madeSwitches().forEach(each -> each.tables().forgetWritten());
        }
        sweep();
    }
}
