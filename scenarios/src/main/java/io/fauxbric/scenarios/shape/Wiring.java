package io.fauxbric.scenarios.shape;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.spec.SwitchBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Adds a generator's switches, all of one model, and its cables. */
final class Wiring {
    private static final int USUAL_PORTS = 36;

    private final ClusterBuilder cluster;
    private final Optional<SwitchModel> chosen;
    private final String prefix;
    private final PortBuilder host;
    private final SwitchModel model;
    private int cables;

    /** With no model chosen, switches are as fast as {@code host} and as large as the shape needs. */
    Wiring(ClusterBuilder cluster, Optional<SwitchModel> chosen, String prefix, PortBuilder host) {
        this.cluster = cluster;
        this.chosen = chosen;
        this.prefix = prefix;
        this.host = host;
        this.model = chosen.orElseGet(() -> SwitchModel.forSpeed(host.rate().speed()));
    }

    /** Adds a switch on which this many ports can take a cable, and returns its full name. */
    String add(String name, int ports) {
        int most = chosen.map(SwitchModel::cabledPorts).orElse(FabricPlan.MOST_PORTS);
        if (ports > most) {
            throw new InputException("this shape needs switches of " + ports + " ports, and "
                    + chosen.map(SwitchModel::name).orElse("the largest") + " has " + most);
        }
        SwitchBuilder added = cluster.addSwitch(prefix + name).model(model).linkLayer(host.linkLayer());
        if (chosen.isEmpty()) {
            added.ports(Math.max(USUAL_PORTS, ports)).rate(host.rate());
        }
        return added.name();
    }

    /** Adds switches numbered from 1. */
    List<String> add(String name, int count, int ports) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> add(name + i, ports))
                .toList();
    }

    void cable(String one, int onePort, String other, int otherPort) {
        cluster.cable(new PortName(one, onePort), new PortName(other, otherPort));
        cables++;
    }

    int cables() {
        return cables;
    }

    /** Cables hosts to a switch's ports from {@code firstPort} up. */
    void attach(List<PortName> hosts, String name, int firstPort) {
        for (int i = 0; i < hosts.size(); i++) {
            cable(hosts.get(i).device(), hosts.get(i).number(), name, firstPort + i);
        }
    }

    /** The {@code index}th run of {@code length} hosts, which is short or empty at the end. */
    static List<PortName> run(List<PortName> hosts, int index, int length) {
        return hosts.subList(Math.min(index * length, hosts.size()), Math.min((index + 1) * length, hosts.size()));
    }
}
