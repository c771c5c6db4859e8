package io.fauxbric.core;

import io.fauxbric.core.spec.SwitchSpec;
import java.util.List;
import java.util.stream.IntStream;

/** A running switch. */
public final class Switch implements Device {
    private final SwitchSpec spec;
    private final List<SwitchPort> ports;
    private final ManagementPort managementPort;
    private final ForwardingTables tables;
    private boolean powered = true;
    private boolean portStateChanged;

    Switch(Cluster cluster, SwitchSpec spec) {
        this.spec = spec;
        this.ports = IntStream.rangeClosed(1, spec.ports())
                .mapToObj(number -> new SwitchPort(cluster, this, number, spec))
                .toList();
        this.managementPort = new ManagementPort(cluster, this, spec);
        this.tables = new ForwardingTables(cluster.fabric(), spec);
        this.portStateChanged = !cluster.fabric().manager().hasSwept();
    }

    public SwitchSpec spec() {
        return spec;
    }

    @Override
    public String path() {
        return spec.name();
    }

    @Override
    public String description() {
        return spec.description();
    }

    @Override
    public List<SwitchPort> ports() {
        return ports;
    }

    public ManagementPort managementPort() {
        return managementPort;
    }

    public ForwardingTables tables() {
        return tables;
    }

    @Override
    public boolean hasPower() {
        return powered;
    }

    /** A switch that loses power loses what a subnet manager had set, and has it back at once from the built-in one. */
    public void setPowered(boolean now) {
        if (now == powered) {
            return;
        }
        Port.changeLinks(ports, () -> {
            powered = now;
            tables.wipe();
            ports.forEach(port -> port.enforcePartitions(false, false));
            if (now && !managementPort.cluster().fabric().manager().isInCharge()) {
                managementPort.setLid(0, 0);
                managementPort.setManager(0, 0);
                managementPort.setState(PortState.INIT);
            }
        });
        managementPort.cluster().fabric().manager().reroute();
    }

    /** SwitchInfo's PortStateChange: whether a link has come or gone since a subnet manager last cleared it. */
    public boolean portStateChanged() {
        return portStateChanged;
    }

    public void setPortStateChanged(boolean now) {
        portStateChanged = now;
    }

    @Override
    public String toString() {
        return path();
    }
}
