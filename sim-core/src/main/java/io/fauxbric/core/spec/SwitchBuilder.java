package io.fauxbric.core.spec;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.SwitchModel;
import java.util.HashMap;
import java.util.Map;

/** One switch of a {@link ClusterBuilder}. By default it has 36 InfiniBand ports, each as fast as its far end. */
public final class SwitchBuilder {
    private static final LinkRate FASTEST = new LinkRate(12, Speed.XDR);
    private static final int USUAL_PORTS = 36;

    private final String name;
    private final Map<Integer, Map<Counter, Long>> counters = new HashMap<>();
    private LinkLayer linkLayer = LinkLayer.INFINIBAND;
    private int ports = USUAL_PORTS;
    private LinkRate rate = FASTEST;
    private long guid;
    private int lid;
    private int vendorId = SwitchSpec.MELLANOX;
    private int deviceId = SwitchSpec.QUANTUM;
    private String description;
    private long systemImageGuid;
    private boolean enhancedPort0;
    private Map<Integer, Integer> routes = Map.of();

    SwitchBuilder(String name) {
        this.name = name;
        this.description = name;
    }

    public String name() {
        return name;
    }

    /** Takes the model's ids, ports and rate. */
    public SwitchBuilder model(SwitchModel model) {
        return vendorId(model.vendorId())
                .deviceId(model.deviceId())
                .ports(model.ports())
                .rate(model.rate());
    }

    public LinkLayer linkLayer() {
        return linkLayer;
    }

    public SwitchBuilder linkLayer(LinkLayer linkLayer) {
        this.linkLayer = linkLayer;
        return this;
    }

    public int ports() {
        return ports;
    }

    public SwitchBuilder ports(int ports) {
        this.ports = ports;
        return this;
    }

    public LinkRate rate() {
        return rate;
    }

    public SwitchBuilder rate(LinkRate rate) {
        this.rate = rate;
        return this;
    }

    public SwitchBuilder guid(long guid) {
        this.guid = guid;
        return this;
    }

    public SwitchBuilder lid(int lid) {
        this.lid = lid;
        return this;
    }

    public SwitchBuilder vendorId(int vendorId) {
        this.vendorId = vendorId;
        return this;
    }

    public SwitchBuilder deviceId(int deviceId) {
        this.deviceId = deviceId;
        return this;
    }

    public SwitchBuilder description(String description) {
        this.description = AdapterBuilder.checkDescription(description);
        return this;
    }

    public SwitchBuilder systemImageGuid(long guid) {
        this.systemImageGuid = guid;
        return this;
    }

    public SwitchBuilder enhancedPort0(boolean enhanced) {
        this.enhancedPort0 = enhanced;
        return this;
    }

    /** A forwarding table, from LID to port, that holds until the fabric changes. */
    public SwitchBuilder routes(Map<Integer, Integer> routes) {
        routes.values().forEach(port -> checkPort(port, 0));
        this.routes = Map.copyOf(routes);
        return this;
    }

    /** The values that a port's counters start from. */
    public SwitchBuilder counters(int port, Map<Counter, Long> values) {
        checkPort(port, 1);
        if (!values.isEmpty()) {
            counters.put(port, Map.copyOf(values));
        }
        return this;
    }

    void checkPort(int number, int least) {
        if (number < least || number > ports) {
            throw new InputException(name + " has ports 1 to " + ports + ", not " + number);
        }
    }

    int lid() {
        return lid;
    }

    SwitchSpec build(Assigner assigner) {
        int ownLid = lid == 0 && linkLayer == LinkLayer.INFINIBAND ? assigner.lid(0) : lid;
        return new SwitchSpec(
                name,
                linkLayer,
                ports,
                rate,
                guid == 0 ? assigner.switchGuid() : guid,
                ownLid,
                vendorId,
                deviceId,
                description,
                systemImageGuid,
                enhancedPort0,
                routes,
                counters);
    }
}
