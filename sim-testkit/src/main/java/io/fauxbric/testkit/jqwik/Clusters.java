package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.testkit.ClusterPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.Combinators;

/** Arbitrary clusters. A shrunk one prints as a scenario file. The nested classes are for {@code ForAll(supplier = ...)}. */
public final class Clusters {
    private static final int MOST_ADAPTERS = 12;
    private static final int SWITCH_PORTS = 36;

    private Clusters() {}

    /** One node, {@code node1}, with any machine and up to twelve adapters of any kinds. */
    public static Arbitrary<ClusterPlan> nodes() {
        return nodes(Hardware.adapters().list().ofMaxSize(MOST_ADAPTERS));
    }

    public static Arbitrary<ClusterPlan> nodes(Arbitrary<List<Hardware.Part>> adapters) {
        return Combinators.combine(Hardware.machines(), adapters).as((machine, parts) -> {
            ClusterBuilder cluster = new ClusterBuilder();
            NodeBuilder node = cluster.node("node1").machine(machine);
            parts.forEach(part -> part.accept(node, machine));
            return ClusterPlan.of(cluster.build());
        });
    }

    /** A node with at least one adapter, and one to three of its adapters' files missing, failing, empty or garbled. */
    public static Arbitrary<ClusterPlan> damagedNodes() {
        return Combinators.combine(
                        nodes(Hardware.adapters().list().ofMinSize(1).ofMaxSize(4)),
                        Damage.any().list().ofMinSize(1).ofMaxSize(3))
                .as((plan, damage) -> plan.withEvents(damage.stream()
                        .map(each -> each.to(plan.spec().nodes().getFirst()))
                        .toArray(String[]::new)));
    }

    /**
     * Two to sixteen nodes of mixed generations, InfiniBand or RoCE, that can all reach each other on port 1: on one switch,
     * back to back, or on leaves under one or two spines.
     */
    public static Arbitrary<ClusterPlan> fabrics() {
        return Combinators.combine(
                        Arbitraries.of(LinkLayer.INFINIBAND, LinkLayer.ETHERNET)
                                .flatMap(layer -> Hardware.models(layer)
                                        .list()
                                        .ofMinSize(2)
                                        .ofMaxSize(16)),
                        Arbitraries.of(1, 0, 2, 3, 4),
                        Arbitraries.integers().between(1, 2))
                .as(Clusters::fabric);
    }

    private static ClusterPlan fabric(List<AdapterModel> models, int leaves, int spines) {
        ClusterBuilder cluster = new ClusterBuilder();
        List<PortName> ports = new ArrayList<>();
        for (AdapterModel model : leaves == 0 ? models.subList(0, 2) : models) {
            NodeBuilder node = cluster.node("node" + (ports.size() + 1));
            ports.add(new PortName(node.name() + "/" + node.adapter(model).name(), 1));
        }
        if (leaves == 0) {
            cluster.cable(ports.getFirst(), ports.getLast());
        } else if (leaves > 1) {
            LinkLayer layer = models.getFirst().get(Attributes.LINK_LAYER);
            IntStream.rangeClosed(1, leaves).forEach(leaf -> cluster.addSwitch("leaf" + leaf, layer, SWITCH_PORTS));
            for (int i = 0; i < ports.size(); i++) {
                cluster.cable(ports.get(i), new PortName("leaf" + (i % leaves + 1), i / leaves + 1));
            }
            for (int spine = 1; spine <= spines; spine++) {
                cluster.addSwitch("spine" + spine, layer, SWITCH_PORTS);
                for (int leaf = 1; leaf <= leaves; leaf++) {
                    cluster.cable(
                            new PortName("leaf" + leaf, SWITCH_PORTS - spines + spine),
                            new PortName("spine" + spine, leaf));
                }
            }
        }
        return ClusterPlan.of(cluster.build());
    }

    /** {@link #nodes()}. */
    public static final class Nodes implements ArbitrarySupplier<ClusterPlan> {
        @Override
        public Arbitrary<ClusterPlan> get() {
            return nodes();
        }
    }

    /** {@link #damagedNodes()}. */
    public static final class DamagedNodes implements ArbitrarySupplier<ClusterPlan> {
        @Override
        public Arbitrary<ClusterPlan> get() {
            return damagedNodes();
        }
    }

    /** {@link #fabrics()}. */
    public static final class Fabrics implements ArbitrarySupplier<ClusterPlan> {
        @Override
        public Arbitrary<ClusterPlan> get() {
            return fabrics();
        }
    }
}
